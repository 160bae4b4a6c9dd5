"""Find the words in a source file, and replace each piece by what `say` returns for it."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import Any

import jupytext
from matplotlib.colors import CSS4_COLORS

Say = Callable[[str], str]

FORMULA = re.compile(r"(?<!\\)(\$\$?)(.+?)(?<!\\)\1", re.DOTALL)
WORDS_IN_FORMULA = re.compile(r"(?<=\\text\{)[^{}]*")
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\d+)\}")
FIELD = re.compile(r"(?=(\{(?:[^{}]|\{[^{}]*\})*\}))")
MARKED = re.compile(r'(?:(?<=\b_\(")|(?<=content: "))[A-Za-z<][^"]*')
DIRECTIVE = re.compile(r"# (BEGIN SOLUTION|END SOLUTION|@|noqa|type:|fmt:)")
# Strings that Python or a library reads. One that is missing here is translated as itself.
KEYWORDS = {
    *CSS4_COLORS,
    *"""alpha arrowstyle bbox bold bottom butt center color columns columnspacing edgecolor equal
    facecolor fill fontfamily ha handlelength handletextpad ignore lam left linear linestyle
    linewidth loc log ls marker markeredgecolor markeredgewidth markerfacecolor markersize ms ncols
    None none norm outward pad projecting right round scaled serif size snap stable symlog top
    usetex va vertical width zorder""".split(),  # noqa: SIM905
}


def has_words(text: str) -> bool:
    """Whether a string is for a reader. Punctuation counts, since Chinese has its own."""
    plain = re.sub(r"\\[a-zA-Z]+|\{.*?\}", "", FORMULA.sub("", text))
    name = text in KEYWORDS or re.fullmatch(r"\S*[_./=]\w\S*|#\w+", text)
    return not name and bool(re.search(r"[A-Za-z][a-z]", plain) or re.search(r"\}[.:;] ", text))


def python(source: str, say: Say, *, notes: bool, errors: bool = True) -> str:
    """Its strings, with its comments and docstrings if `notes`, and what it raises if `errors`."""
    old = source.encode()  # since ast counts bytes
    starts = [0, *accumulate(map(len, old.splitlines(keepends=True)))]
    pieces: list[tuple[int, int, Callable[[], str | None]]] = []
    for node, docstring in _strings(ast.parse(source), errors):
        if notes or not docstring:
            assert node.end_lineno and node.end_col_offset
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[node.end_lineno - 1] + node.end_col_offset
            pieces.append(
                (start, end, partial(_literal, node, old[start:end].decode(), say, docstring))
            )
    for token in tokenize.generate_tokens(io.StringIO(source).readline) if notes else ():
        if token.type == tokenize.COMMENT and not DIRECTIVE.match(token.string):
            start = starts[token.start[0] - 1] + len(token.line[: token.start[1]].encode())
            end = start + len(token.string.encode())
            pieces.append((start, end, partial(_comment, token.string, say)))
    new, done = "", 0
    for start, end, translate in sorted(pieces):
        new += old[done:start].decode() + (translate() or old[start:end].decode())
        done = end
    return new + old[done:].decode()


def _strings(node: ast.AST, errors: bool) -> Iterator[tuple[ast.expr, bool]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.JoinedStr) or (
            isinstance(child, ast.Constant) and isinstance(child.value, str)
        ):
            yield child, isinstance(node, ast.Expr)
        elif errors or not isinstance(child, ast.Raise):
            yield from _strings(child, errors)


def _literal(node: ast.expr, source: str, say: Say, docstring: bool) -> str | None:
    """The translated string's source, or None if it stays. An f-string's fields are numbered."""
    fields: list[ast.FormattedValue] = []
    english = ""
    for part in getattr(node, "values", [node]):
        if isinstance(part, ast.FormattedValue):
            english += f"{{{len(fields)}}}"
            fields.append(part)
        else:
            text = ast.literal_eval(part)
            english += text if part is node else re.sub(r"[{}]", r"\g<0>\g<0>", text)
    if not has_words(english) or (text := say(english)) == english:
        return None
    if docstring:
        return f'"""{text}"""'
    raw = "\\" in text and "\n" not in text
    text = text if raw else text.replace("\\", "\\\\").replace("\n", "\\n")
    if fields:
        typed = [_field(part, source) for part in fields]
        text = PLACEHOLDER.sub(lambda found: typed[int(found[1])] if found[1] else found[0], text)
    quote = next(quote for quote in ('"', "'", "'''") if quote not in text)
    return "r" * raw + "f" * bool(fields) + quote + text + quote


def _field(part: ast.FormattedValue, source: str) -> str:
    """The field as it was typed. Python 3.11 does not say where it is, so each one is tried."""
    for typed in FIELD.findall(source):
        with suppress(SyntaxError):
            if ast.unparse(ast.parse(f"f'''{typed}'''")) == ast.unparse(ast.JoinedStr([part])):
                return typed
    raise SystemExit(f"A field is nested too deeply to translate: {source}")


def _comment(comment: str, say: Say) -> str:
    """A stub's line is code, which may end in a comment of its own."""
    before, words = re.findall(r"(# STUB:.*?(?:  # |$)|#+ ?)(.*)", comment)[0]
    return before + (say(words) if has_words(words) else words)


def markdown(source: str, say: Say) -> str:
    """A paragraph, list or table at a time. Of code and displayed formulas, only their words."""
    parts = re.split(r"(?s)(```.*?```|\$\$.*?\$\$|\n{2,})", source)
    for i, part in enumerate(parts):
        if part.startswith("```python"):
            parts[i] = f"```python{python(part[9:-3], say, notes=True)}```"
        elif part.startswith("$$"):
            parts[i] = WORDS_IN_FORMULA.sub(lambda m: say(m[0]) if has_words(m[0]) else m[0], part)
        elif has_words(text := part.strip()) and not part.startswith("```"):
            # Only an item or a row starts a line: a break in Chinese would show as a space.
            joined = re.sub(r"\n(?! *(- |\d+\. |\|))>? *", " ", text)
            parts[i] = part.replace(text, say(joined))
    return "".join(parts)


def script(source: str, say: Say) -> str:
    """A lesson's cells, with their slides' titles and their figures' descriptions."""
    notebook = jupytext.reads(source, fmt="py:percent")
    for cell in notebook.cells:
        for key in ("slide", "alt"):
            if has_words(cell.metadata.get(key, "")):
                cell.metadata[key] = say(cell.metadata[key])
        if "stops" in cell.metadata:
            cell.metadata.stops = _buttons(cell.metadata.stops, say)
        if cell.cell_type == "code":
            cell.source = python(cell.source, say, notes=True)
        else:
            cell.source = markdown(cell.source, say)
    return jupytext.writes(notebook, fmt="py:percent")


def _buttons(stops: Any, say: Say) -> Any:
    """An explorer's stops, with the words on the buttons that they name."""
    if isinstance(stops, list):
        return [_buttons(stop, say) for stop in stops]
    if isinstance(stops, dict):
        return {name: _buttons(value, say) for name, value in stops.items()}
    return say(stops) if isinstance(stops, str) and has_words(stops) else stops


def marked(source: str, say: Say) -> str:
    """In templates and scripts, words are marked as `_("words")`. CSS has `content`."""
    return MARKED.sub(lambda words: say(words[0]), source)
