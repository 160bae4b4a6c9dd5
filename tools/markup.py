"""Cells as HTML, with their mathematics typeset by MathJax."""

import json
import re
import subprocess
from html import escape, unescape

from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .layouts import SLIDE
from .lesson import ROOT

WEB = ROOT / "tools/web"
CODE_OR_MATH = re.compile(r"```.*?```|`[^`]*`|\\\$|(\$\$?)(.+?)(?<!\\)\1", re.DOTALL)
FORMULA = re.compile(r'<span class="math (inline|display)([^"]*)">([^<]*)</span>')
PUNCTUATED = re.compile(rf"([(（]?){FORMULA.pattern}([.,;:?!)，。；：？、）]*)")


def markdown(source: str) -> str:
    """Markdown as HTML, with each formula marked for `typeset`.

    As in JupyterLab, formulas are lifted out first, or their `*`, `_` and `|` would be Markdown's.
    """
    formulas: list[str] = []

    def lift(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        tex = re.sub(r"\n> ?", "\n", match[2])  # the rest of a formula begun in a quotation
        kind = "inline" if match[1] == "$" else "display"
        kind += " aligned" * tex.lstrip().startswith(r"\begin{aligned}")
        formulas.append(f'<span class="math {kind}">{escape(tex)}</span>')
        return f"@@{len(formulas) - 1}@@"

    renderer = _Renderer(escape=False, exclude_anchor_links=True)
    html = MarkdownWithMath(renderer=renderer).render(CODE_OR_MATH.sub(lift, source))
    html = re.sub(r"@@(\d+)@@", lambda match: formulas[int(match[1])], html)
    html = re.sub(r'href="(\d\d_\w+)\.ipynb', r'href="\1.html', html)
    return html.replace("<table>", '<div class="table"><table>').replace(
        "</table>", "</table></div>"
    )


def blocks(html: str, *, items: bool = False) -> list[str]:
    """Its paragraphs, lists and other blocks. With `items`, each list item is a paragraph."""
    found = []
    for block in BeautifulSoup(html, "html.parser").find_all(recursive=False):
        if items and block.name in ("ul", "ol"):
            found += [f"<p>{li.decode_contents()}</p>" for li in block("li", recursive=False)]
        else:
            found.append(str(block))
    return found


def words(title: str) -> str:
    """A title as plain text, for tabs and menus. TeX and HTML give Greek letters the same names."""
    return re.sub(r"\$\\(\w+)\$", lambda letter: unescape(f"&{letter[1]};"), title.replace("`", ""))


def code(source: str) -> str:
    """Highlighted code. Each line knows its indent, so that it can wrap under itself."""
    lines = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines()
    marked = (
        f'<span class="line" style="--indent:{len(text) - len(text.lstrip())}">{html}\n</span>'
        for text, html in zip(source.strip("\n").splitlines(), lines, strict=True)
    )
    return f'<div class="highlight"><pre>{"".join(marked)}</pre></div>'


class _Renderer(IPythonRenderer):
    def block_code(self, source: str, info: str | None = None) -> str:
        return code(source) if info == "python" else super().block_code(source, info)


def is_figure(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {})


def is_explorer(output: NotebookNode) -> bool:
    return bool(output.get("data", {}).get(SLIDE, {}).get("controls"))


def result(cell: NotebookNode, output: NotebookNode) -> str:
    """One output of a code cell: a figure or text."""
    if not is_figure(output):
        text = output.get("text") or output.data["text/plain"]
        return f'<pre class="output">{escape(text.rstrip())}</pre>'
    return f"<figure>{picture(cell, output)}</figure>"


def picture(cell: NotebookNode, output: NotebookNode) -> str:
    """A scene's player, or a plain matplotlib figure."""
    return output.data.get("text/html") or still(cell, output)


def still(cell: NotebookNode, output: NotebookNode) -> str:
    alt = cell.metadata.get("alt") or output.data["text/plain"]
    return f'<img src="data:image/png;base64,{output.data["image/png"]}" alt="{escape(alt)}">'


def plain_math(html: str) -> str:
    """Mark these formulas to be left as MathML, which needs nothing from the rest of the page."""
    return FORMULA.sub(r'<span class="math \1 plain">\3</span>', html)


def typeset(page: str) -> str:
    """The page with each formula as SVG for the eye, and as MathML for a screen reader."""
    found = list(dict.fromkeys((tex, kind) for kind, _, tex in FORMULA.findall(page)))
    if not found:
        return page
    done = subprocess.run(
        ["node", WEB / "typeset.mjs"],
        input=json.dumps([(unescape(tex), kind == "display") for tex, kind in found]),
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise SystemExit(done.stderr)
    answer = json.loads(done.stdout)
    formulas = dict(zip(found, answer["formulas"], strict=True))

    def place(match: re.Match[str]) -> str:
        before, kind, extra, tex, after = match.groups()
        svg, mathml = formulas[tex, kind]["svg"], formulas[tex, kind]["mathml"]
        if "plain" in extra:
            return before + mathml + after
        width = re.findall(r'width="([\d.]+ex)"', svg)[0]
        return (  # punctuation goes inside, so that no line begins with it
            f'<span class="math {kind}{extra}" style="--width:{width}">{before}'
            f'<span aria-hidden="true">{svg}</span>'
            f'<span class="spoken">{mathml}</span>{after}</span>'
        )

    return PUNCTUATED.sub(place, page).replace("</body>", answer["shared"] + "</body>")
