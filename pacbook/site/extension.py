"""The Sphinx extension: local scripts and styles, and each chapter's notebook to download."""

import json
import re
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from pacbook import paths
from pacbook.notebooks import unpaired
from pacbook.site import slides
from pacbook.site.edition import CHAPTERS

STATIC_FOLDERS = [paths.PACKAGE / "explore" / "static", paths.PACKAGE / "site" / "static"]
SCRIPTS = ["handle.js", "explorer.js", "slots.js", "figures.js", "reading.js"]
SCRIPTS += ["words.js", "previews.js", "landing.js"]
STYLES = ["picture.css", "explorer.css", "book.css", "references.css"]
REVEAL = ["dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE"]
# Jupyter Book loads these on every page.
UNUSED = ("thebe", "togglebutton", "design-tabs", "sphinx_highlight")
# Names, punctuation and spaces in code have its plain colour, and are a quarter of a page's tags.
PLAIN_TOKEN = re.compile(r'<span class="[npw]">([^<]*)</span>')


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("pacbook.site.references.extension")
    for name in SCRIPTS:
        app.add_js_file(f"pacbook/{name}")
    for name in STYLES:
        app.add_css_file(f"pacbook/{name}")
    app.connect("config-inited", _configure)
    app.connect("doctree-read", _link_notebook)
    app.connect("html-page-context", _lighten, priority=900)
    app.connect("build-finished", _copy_files)
    return {"parallel_read_safe": True}


def _configure(_app: Sphinx, config: Any) -> None:
    # Sphinx would copy the paired notebooks. `_copy_files` offers ones that stand alone.
    config.html_copy_source = False
    config.html_use_index = config.html_domain_indices = False
    config.templates_path.append(str(paths.PACKAGE / "site" / "templates"))
    config.html_favicon = str(STATIC_FOLDERS[1] / "favicon.svg")


def _link_notebook(app: Sphinx, doctree: nodes.document) -> None:
    source = Path(app.env.doc2path(app.env.docname))
    if source.suffix == ".ipynb":
        link = f'<a href="{source.name}" download>Download this page as a notebook</a>'
        if app.env.docname.startswith(CHAPTERS):
            link += f' · <a href="{source.stem}{slides.SUFFIX}">Lecture slides</a>'
        section = next(doctree.findall(nodes.section))
        section.append(nodes.raw(text=f'<p class="pac-download">{link}</p>', format="html"))


def _lighten(_app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
    def is_used(script: Any) -> bool:
        text = f"{script.filename} {script.attributes.get('body', '')}".lower()
        return not any(name in text for name in UNUSED)

    context["script_files"][:] = filter(is_used, context["script_files"])
    context["body"] = PLAIN_TOKEN.sub(r"\1", context.get("body", ""))


def _copy_files(app: Sphinx, error: Exception | None) -> None:
    if error is not None:
        return
    static = Path(app.outdir, "_static")
    for folder in STATIC_FOLDERS:
        shutil.copytree(folder, static / "pacbook", dirs_exist_ok=True)
    shutil.copy(paths.mathjax_bundle(), static)
    (static / "reveal").mkdir(exist_ok=True)
    for name in REVEAL:
        shutil.copy(str(files("sphinx_revealjs") / "_static/revealjs" / name), static / "reveal")
    for source in (Path(app.env.doc2path(page)) for page in app.env.found_docs):
        if source.suffix == ".ipynb":
            download = app.outdir / source.relative_to(app.srcdir)
            download.write_text(text := unpaired(source), encoding="utf-8")
            script = f"window.pacNotebook = {json.dumps(text)};"  # for a page opened from disk
            download.with_suffix(".ipynb.js").write_text(script, encoding="utf-8")
