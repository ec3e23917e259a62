"""Text as outlines in the bundled font, for a rasteriser that draws only shapes."""

import re
from functools import cache, lru_cache
from html import unescape

import uharfbuzz

from bottlepost.projections.pictures.typeface import BOLD, MEDIUM

_Point = tuple[float, float]

# `svg.element` escapes every quote and angle bracket that is not markup.
_TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_SPACES = re.compile(r"[ \t\r\n]+")
_SHARE_BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}


def outlined(svg: str) -> str:
    """The picture with a path in place of each line that `svg.text` wrote."""
    return _TEXT.sub(_as_path, svg)


def _as_path(text: re.Match[str]) -> str:
    given = dict(_ATTRIBUTE.findall(text[1]))
    bold = given.get("font-weight") == "700"
    steps, width = _line(_SPACES.sub(" ", unescape(text[2])).strip(" "), bold)
    if not steps:
        return ""
    scale = float(given["font-size"]) / _font(bold).face.upem
    x = float(given["x"]) - width * scale * _SHARE_BEFORE_ANCHOR[given.get("text-anchor", "start")]
    # A font's y runs upwards.
    placing = f"matrix({scale:g} 0 0 {-scale:g} {x:g} {given['y']})"
    return f'<path transform="{placing}" fill="{given["fill"]}" d="{steps}"/>'


@lru_cache(maxsize=1024)
def _line(words: str, bold: bool) -> tuple[str, int]:
    """The path of the kerned words and their width, in the font's units."""
    if not words:
        return "", 0
    line = uharfbuzz.Buffer()
    line.add_str(words)
    line.guess_segment_properties()
    # Otherwise the machine's locale would choose among the font's letterforms.
    line.language = "en"
    uharfbuzz.shape(_font(bold), line)
    steps, pen = [], 0
    for glyph, place in zip(line.glyph_infos, line.glyph_positions, strict=True):
        for x, y, rest in _contours(glyph.codepoint, bold):
            steps.append(f"M{pen + place.x_offset + x:g} {place.y_offset + y:g}{rest}")
        pen += place.x_advance
    return "".join(steps), pen


@cache
def _contours(glyph: int, bold: bool) -> list[tuple[float, float, str]]:
    """Where each contour starts, and its steps from there: relative, so they serve anywhere."""
    pen = _Pen()
    _font(bold).draw_glyph_with_pen(glyph, pen)
    return pen.contours


@cache
def _font(bold: bool) -> uharfbuzz.Font:
    return uharfbuzz.Font(uharfbuzz.Face((BOLD if bold else MEDIUM).read_bytes()))


class _Pen:
    """Collects a glyph's contours. HarfBuzz chooses the names of the methods."""

    def __init__(self) -> None:
        self.contours: list[tuple[float, float, str]] = []
        self._start = self._at = (0.0, 0.0)
        self._steps = ""

    def moveTo(self, point: _Point) -> None:  # noqa: N802
        self._start = self._at = point
        self._steps = ""

    def lineTo(self, point: _Point) -> None:  # noqa: N802
        self._step("l", point)

    def qCurveTo(self, control: _Point, point: _Point) -> None:  # noqa: N802
        self._step("q", control, point)

    def curveTo(self, first: _Point, second: _Point, point: _Point) -> None:  # noqa: N802
        self._step("c", first, second, point)

    def closePath(self) -> None:  # noqa: N802
        self.contours.append((*self._start, f"{self._steps}z"))

    def _step(self, letter: str, *points: _Point) -> None:
        left, bottom = self._at
        self._steps += letter + " ".join(f"{x - left:g} {y - bottom:g}" for x, y in points)
        self._at = points[-1]
