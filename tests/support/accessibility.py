"""axe on a page, at a small part of its usual cost."""

from axe_playwright_python.sync_playwright import Axe

COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# axe's time goes with the number of elements. The strokes of pictures and formulas mean nothing
# to it, and plain text that is marked up like some earlier text would get the same verdict.
DROP_REPEATS = """() => {
    const all = selector => [...document.querySelectorAll(`.bd-article :is(${selector})`)];
    all(':is(.pac-picture, mjx-container) svg > *, mjx-assistive-mml').forEach(e => e.remove());
    const known = new Map([[document.querySelector('.bd-article'), '']]);
    const own = e => ` ${e.localName}.${e.className}.${e.getAttribute('style')}`;
    const look = e => known.get(e)
        ?? known.set(e, look(e.parentElement) + own(e).replace(/ tag_\\S+/g, '')).get(e);
    const controls = 'a, button, input, select, textarea, img, [id], [aria-label], '
        + '[tabindex]:not(mjx-container)';
    const needsText = 'pre, a, button, label, summary, legend, th, td, dt, dd, h1, h2, h3, h4';
    const plain = 'span, code, em, strong, p, li, div.math';
    const seen = new Set();
    for (const part of all(plain)) {
        if (!part.isConnected || part.matches(controls) || part.querySelector(controls)) continue;
        const looks = [part, ...part.querySelectorAll(plain)].map(look);
        if (looks.some(each => !seen.has(each))) seen.add(looks[0]);
        else if (!part.closest(needsText)) part.remove();
        else if (!part.querySelector('svg')) part.replaceWith(part.textContent);
    }
    document.querySelector('.bd-article').normalize();
}"""
# Colour is the slowest rule, and texts whose styles agree up to the article get the same verdict.
# So one text stands for its look, unless axe cannot decide on that one.
RUN = """async ([theme, colourRules, passed]) => {
    document.documentElement.dataset.theme = theme;
    const article = document.querySelector('.bd-article'), texts = new Map();
    const looks = new Map([[article, theme + getComputedStyle(document.body).background]]);
    for (const part of article.querySelectorAll('*')) {
        const style = getComputedStyle(part), above = looks.get(part.parentElement);
        const backdrop = [style.background, style.opacity, style.filter].join();
        looks.set(part, above.endsWith(backdrop) ? above : above + backdrop);
        const isText = node => node.nodeType === Node.TEXT_NODE && /\\w\\w/.test(node.data);
        if (!part.checkVisibility() || !(part.value || [...part.childNodes].some(isText))) continue;
        const look = [
            looks.get(part), part.localName, part.parentElement.localName, part.disabled,
            style.color, style.fontSize, style.fontWeight, style.textDecorationLine,
        ].join();
        if (!passed.includes(look)) texts.set(look, [...texts.get(look) ?? [], part]);
    }
    const results = [], clear = new Set();
    const run = async (where, options) =>
        results.push(await axe.run(where, {preload: false, ...options}));
    const elements = rules => rules.flatMap(rule => rule.nodes).map(node => node.element);
    const checkColours = async parts => {
        if (!parts.length) return;
        await run(parts, {runOnly: colourRules, elementRef: true});
        const {passes, incomplete, violations} = results.at(-1);
        elements(passes).forEach(part => clear.add(part));
        elements([...incomplete, ...violations]).forEach(part => clear.delete(part));
    };
    const groups = [...texts.values()];
    await checkColours(groups.map(parts => parts[0]));
    await checkColours(groups.flatMap(([first, ...rest]) => clear.has(first) ? [] : rest));
    const others = Object.fromEntries(colourRules.map(rule => [rule, {enabled: false}]));
    if (theme === 'light') await run(article, {rules: others, resultTypes: ['violations']});
    const faults = results.flatMap(result => result.violations)
        .filter(found => ['serious', 'critical'].includes(found.impact))
        .flatMap(found => found.nodes.slice(0, 3))
        .map(node => [theme, node.html.slice(0, 120), node.failureSummary]);
    return [faults, [...texts.keys()].filter(look => clear.has(texts.get(look)[0]))];
}"""
passed_looks = []  # on this page or an earlier one


def serious_faults(page):
    """What axe finds in the article: by every rule when light, and by those of colour when dark."""
    page.add_style_tag(content="* { transition: none !important; animation: none !important; }")
    page.evaluate(DROP_REPEATS)
    page.add_script_tag(content=Axe().axe_script)
    faults = []
    for theme in ("light", "dark"):
        found, passed = page.evaluate(RUN, [theme, COLOUR_RULES, passed_looks])
        faults += found
        passed_looks.extend(passed)
    return faults
