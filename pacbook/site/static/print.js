// Typesets the printed book. Most formulas recur, so each is converted once and then copied.
// A draft needs only their sizes.
window.MathJax = {
  // Hidden MathML prints nothing, and `enableAssistiveMml` does not turn it off.
  options: { enableMenu: false, renderActions: { assistiveMml: [] } },
  svg: { fontCache: "none" },
  startup: { typeset: false },
};
addEventListener("load", async () => {
  await MathJax.startup.promise;
  const isDraft = document.body.classList.contains("pac-draft");
  const made = new Map();
  for (const formula of document.querySelectorAll(".math")) {
    const text = formula.textContent.trim();
    if (!made.has(text)) {
      const typeset = MathJax.tex2svg(text.slice(2, -2), { display: text[1] === "[" });
      typeset.firstChild.ariaLabel = text.slice(2, -2); // what a screen reader gets from the PDF
      if (isDraft) typeset.firstChild.replaceChildren();
      made.set(text, typeset);
    }
    formula.replaceChildren(made.get(text).cloneNode(true));
    formula.closest("section > *")?.classList.add("pac-has-formulas");
  }
  document.head.append(MathJax.svgStylesheet());
});
