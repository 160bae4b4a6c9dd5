"""One look for the whole course, with colours from the colour-blind-safe Okabe-Ito set."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib import font_manager, rc_params_from_file
from matplotlib.font_manager import findfont, get_font
from matplotlib.text import Text

BLUE, VERMILION, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#B5558C"
ORANGE, SKY, INK, GREY, FAINT = "#E69F00", "#56B4E9", "#1A1A1A", "#6B6B6B", "#C8C8C8"

# Each estimate keeps its colour and its marker in every lesson.
OLS: dict[str, Any] = {"color": VERMILION, "marker": "s"}
RIDGE: dict[str, Any] = {"color": BLUE, "marker": "o"}
LASSO: dict[str, Any] = {"color": GREEN, "marker": "D"}
TRUTH: dict[str, Any] = {"color": INK, "marker": "*", "markersize": 17}
TRAIN, HELD_OUT = GREY, PURPLE
OCHRE = "#9A6700"  # for words about something orange, which is too pale to read

# Places for a legend outside its axes, where no moving curve can cross it.
ABOVE: dict[str, Any] = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": 3}
BESIDE: dict[str, Any] = {"loc": "center left", "bbox_to_anchor": (1, 0.5), "handlelength": 1.2}

SHEET = Path(__file__).with_name("course.mplstyle")  # plt.style.use(SHEET) gives any plot this look
RC: Any = dict(rc_params_from_file(SHEET, use_default_template=False))
OWN_FONT = RC["font.family"][:-1]  # a translated lesson carries one, for its own characters

CJK_FONTS = (
    *("Noto Sans CJK", "Source Han Sans", "Microsoft YaHei", "Microsoft JhengHei"),
    *("PingFang", "Hiragino Sans GB", "Heiti", "SimHei", "WenQuanYi", "Arial Unicode"),
)
NO_CJK = (
    "No font with Chinese, Japanese or Korean characters is installed, so they are drawn as boxes. "
    "Install Noto Sans CJK (in Colab: !apt-get install fonts-noto-cjk), then restart the kernel."
)


def short(value: float, digits: int = 3) -> str:
    """A number for a read-out: 1160 and 0.0125, where the format `.3g` would give 1.16e+03."""
    return f"{float(f'{value:.{digits}g}') + 0.0:.14g}"


def shorten(names: Iterable[object], room: int = 20) -> list[str]:
    """Each name on one line of about `room` letters, where a Chinese character counts as two.

    A long name loses its middle. Names that then read alike are told apart by their numbers.
    """
    lines = []
    for name in (" ".join(str(name).splitlines()) for name in names):
        widths = np.array([1 + (east_asian_width(char) in "WF") for char in name])
        head, tail = sum(widths.cumsum() <= room / 2), sum(widths[::-1].cumsum() < room / 2)
        lines.append(name if widths.sum() <= room else f"{name[:head]}…{name[-tail:]}")
    counts = Counter(lines)
    return [line if counts[line] == 1 else f"{line} [{j}]" for j, line in enumerate(lines, 1)]


def verbatim(*texts: str) -> dict[str, Any]:
    """Text properties under which a user's words appear as typed: never as TeX or mathtext."""
    family = [*RC["font.family"], *_font_for("".join(texts))]
    return {"parse_math": False, "usetex": False, "fontfamily": family}


def make_drawable(text: Text) -> None:
    """Take words away from LaTeX if it would fail on them, and find a font for Chinese."""
    words = text.get_text()
    if text.get_usetex() and re.search(r"[^\0-~]|(?<!\\)[%#]|^(?!.*\\begin).*(?<!\\)&", words):
        text.set(usetex=False)
    if not (font := _font_for(words)):
        return
    if text.get_parse_math() and "$" in words:
        text.set_fontfamily(font)  # mathtext uses only the first font
    elif font[0] not in text.get_fontfamily():
        text.set_fontfamily([*text.get_fontfamily(), *font])


def _font_for(words: str) -> list[str]:
    if not (chinese := [code for code in map(ord, words) if code >= 0x2E80]):
        return []
    if OWN_FONT and all(map(get_font(findfont(OWN_FONT[0])).get_char_index, chinese)):
        return OWN_FONT
    if not cjk_family():
        warnings.warn(NO_CJK, stacklevel=3)
        warnings.filterwarnings("ignore", f"Glyph .* missing|{NO_CJK[:20]}")  # one hint is enough
    return cjk_family()


def known_cjk() -> list[str]:
    """A font with Chinese characters, if matplotlib's own list has one."""
    return sorted(n for n in font_manager.get_font_names() if n.startswith(CJK_FONTS))[:1]


@cache
def cjk_family() -> list[str]:
    """The same, or else one that was installed after matplotlib made its list.

    Asking the system takes seconds on macOS, so call this only for text that has no font.
    """
    if not known_cjk():
        for path in sorted(font_manager.findSystemFonts()):
            if "CJK" in path:
                font_manager.fontManager.addfont(path)
    return known_cjk()
