"""The PO catalogues: which words each holds, and whether its translations can be trusted."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import polib
from markdown_it import MarkdownIt

from . import messages
from .lesson import ROOT
from .messages import FORMULA, WORDS_IN_FORMULA, Say

SHARED = ROOT / "translations"
Reader = Callable[[str, Say], str]


def _passage(pattern: str) -> Reader:
    """Read only the Markdown in the pattern's second group."""

    def read(source: str, say: Say) -> str:
        return re.sub(pattern, lambda found: found[1] + messages.markdown(found[2], say), source)

    return read


def _only(start: str) -> Reader:
    """The strings that begin with this pattern, in a module whose others are not for a reader."""

    def read(source: str, say: Say) -> str:
        return STRINGS(source, lambda text: say(text) if re.match(start, text) else text)

    return read


STRINGS = partial(messages.python, notes=False)
BUT_ERRORS = partial(STRINGS, errors=False)
ABOVE_TABLE = _passage(r"(?s)\A()(.*?\n)(?=\|)")
SHARED_SOURCES: dict[str, Reader] = {
    "tools/words.py": STRINGS,
    "tools/unpack.py": _only("This lesson|Run "),
    "tools/web/*.*": messages.marked,
    "docs/teaching.md": _passage(r"(?ms)(^(?=\| Minutes \|)|^### The class's [^\n]*\n\n)(.*?\n\n)"),
    "docs/notation.md": ABOVE_TABLE,
    "docs/glossary.md": ABOVE_TABLE,
    "lessons/ridge_checks.py": STRINGS,
    "ridge_helpers/taught.py": partial(messages.python, notes=True),
    "ridge_helpers/figures/*.py": BUT_ERRORS,
    "ridge_helpers/drawing/axes.py": BUT_ERRORS,
    "ridge_helpers/drawing/describe.py": BUT_ERRORS,
    "ridge_helpers/drawing/latex.py": _only("LaTeX"),
    "ridge_helpers/drawing/notebook.py": _only("This is|Drawing"),
    "ridge_helpers/drawing/scene.py": _only("Figure:"),
    "ridge_helpers/drawing/style.py": _only("No font"),
    "ridge_helpers/drawing/widgets.py": _only("Reset"),
    "ridge_helpers/drawing/player.js": messages.marked,
    "ridge_helpers/drawing/widgets.css": messages.marked,
    # Phrases, apart from regular expressions and the names that the reader gives to columns.
    "ridge_helpers/table/*.py": _only(r"(?!Unnamed|predicted|.*(\||\(\?)).*\S \S"),
}


def sources(folder: Path) -> Iterator[tuple[Path, Reader]]:
    """The files whose words are in the catalogues of this folder, and how to read each."""
    readers = SHARED_SOURCES
    if folder != SHARED:
        # The guide's Move and Ask are the notes of one of the lesson's slides.
        move = rf"(?ms)(^### {int(folder.name[:2])}\. .*?)(^- \*\*Move\..*?)(?=^#|\Z)"
        readers = {
            f"lessons/{folder.name}/lesson.py": messages.script,
            f"lessons/{folder.name}/figures.py": STRINGS,
            f"lessons/{folder.name}/checks.py": STRINGS,
            "docs/teaching.md": _passage(move),
        }
    for pattern, reader in readers.items():
        yield from ((file, reader) for file in sorted(ROOT.glob(pattern)))


@cache
def english(folder: Path) -> dict[str, str]:
    """Each piece of English, with the file that first has it. A lesson leaves out shared ones."""
    found: dict[str, str] = {}
    for file, reader in sources(folder):
        name = file.relative_to(ROOT).as_posix()
        reader(file.read_text(encoding="utf-8"), partial(_note, found, name))
    shared = {} if folder == SHARED else english(SHARED)
    return {text: name for text, name in found.items() if text not in shared}


def _note(found: dict[str, str], name: str, text: str) -> str:
    found.setdefault(text, name)
    return text


def read(folder: Path, language: str) -> polib.POFile:
    file = folder / f"{language}.po"
    return polib.pofile(str(file), wrapwidth=0) if file.exists() else polib.POFile(wrapwidth=0)


def translations(folder: Path, language: str) -> dict[str, str]:
    entries = [*read(folder, language), *read(SHARED, language)]
    return {entry.msgid: entry.msgstr for entry in entries if entry.translated()}


def faults(folder: Path, language: str) -> Iterator[str]:
    """What stops the build, each with its place."""
    entries = {entry.msgid: entry for entry in read(folder, language)}
    file = (folder / f"{language}.po").relative_to(ROOT).as_posix()
    for text, source in english(folder).items():
        if not (entry := entries.get(text)):
            yield f"{source}: new or changed English, which {file} lacks: {text[:70]!r}"
        elif not entry.translated():
            yield f"{file}:{entry.linenum}: empty or fuzzy: {text[:70]!r}"
        else:
            yield from (f"{file}:{entry.linenum}: {f}" for f in changes(text, entry.msgstr))


def _fixed(text: str) -> dict[str, Counter[str]]:
    formulas = [WORDS_IN_FORMULA.sub("", match[2]) for match in FORMULA.finditer(text)]
    prose = FORMULA.sub("", text)
    patterns = {
        "placeholder": r"\{[\w:.]*\}",
        "code": r"`[^`]+`",
        "link": r"(?<=\]\()[^)]+",
        "layout mark": r"(?m)^(?:#+|>| *-|\d+\.) |\|",
    }
    found = {kind: Counter(re.findall(pattern, prose)) for kind, pattern in patterns.items()}
    return found | {"formula": Counter(formulas), "number": numbers(prose)}


def numbers(text: str) -> Counter[str]:
    return Counter(re.findall(r"(?:(?<![\w\d)])[-−])?\d+(?:\.\d+)?", text, re.ASCII))


def changes(text: str, translation: str) -> Iterator[str]:
    """What the translation has changed, apart from words. It may write "ten" as 10."""
    old, new = _fixed(text), _fixed(translation)
    for kind in old:
        yield from (f"the {kind} {piece!r} is lost" for piece in old[kind] - new[kind])
        if kind != "number":
            yield from (f"the {kind} {piece!r} is new" for piece in new[kind] - old[kind])
    if _stars(translation) > _stars(text):
        yield "asterisks would show: keep punctuation and formulas away from the inside of **"


def _stars(text: str) -> int:
    """Jupyter puts a mark of this form in place of a formula, before it reads the Markdown."""
    return MarkdownIt().render(FORMULA.sub("@@0@@", text)).count("*")


def update(folder: Path, language: str) -> None:
    """Give the catalogue today's English. A changed piece keeps its old translation, as fuzzy."""
    old, wanted = {entry.msgid: entry for entry in read(folder, language)}, english(folder)
    gone = {tuple(text.split()): old[text] for text in sorted(old.keys() - wanted.keys())}
    new = polib.POFile(wrapwidth=0)
    new.metadata = {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
    for text, source in wanted.items():
        entry = old.get(text) or polib.POEntry(msgid=text)
        if text not in old and (near := difflib.get_close_matches(tuple(text.split()), gone, 1)):
            before = gone[tuple(near[0])]
            entry.msgstr, entry.previous_msgid, entry.flags = before.msgstr, before.msgid, ["fuzzy"]
        entry.occurrences = [(source, "")]
        new.append(entry)
    new.save(str(folder / f"{language}.po"), newline="\n")
