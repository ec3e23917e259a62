"""SVG as strings. It has no ids, styles or scripts, so any number can stand inline in a page."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from itertools import accumulate
from typing import Literal

from bottlepost.projections.pictures.palette import INK, PAPER
from bottlepost.projections.pictures.typeface import FAMILY

Anchor = Literal["start", "middle", "end"]
Attribute = str | float | None

# Half the height of a capital, in ems.
_HALF_CAPITAL = 0.335


@dataclass(frozen=True, slots=True)
class Band:
    """A strip across a picture, drawn with its own top at 0."""

    height: float
    markup: str


def element(tag: str, *children: str, **attributes: Attribute) -> str:
    """Children are markup. `stroke_width` is written `stroke-width`, and None is left out."""
    written = "".join(
        f' {name.replace("_", "-")}="{_written(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def group(*children: str, **attributes: Attribute) -> str:
    return element("g", *children, **attributes)


def pickable(words: str, *children: str) -> str:
    """On a page, a click here picks the moves that have any of these words."""
    return group(*children, data_pick=words)


def moved(x: float, y: float, *children: str) -> str:
    return group(*children, transform=f"translate({_written(x)} {_written(y)})")


def scaled(x: float, y: float, scale: float, *children: str) -> str:
    return group(*children, transform=f"translate({x:g} {y:g}) scale({scale:g})")


def path(steps: str, **attributes: Attribute) -> str:
    return element("path", d=steps, **attributes)


def line(steps: str, colour: str, width: float, **attributes: Attribute) -> str:
    """A path that is stroked and not filled."""
    return path(steps, fill="none", stroke=colour, stroke_width=width, **attributes)


def spelled(points: Iterable[tuple[float, float]]) -> str:
    """Points as a path lists them."""
    return " ".join(f"{_written(x)} {_written(y)}" for x, y in points)


def rect(x: float, y: float, width: float, height: float, **attributes: Attribute) -> str:
    return element("rect", x=x, y=y, width=width, height=height, **attributes)


def centred_rect(x: float, y: float, width: float, height: float, **attributes: Attribute) -> str:
    return rect(x - width / 2, y - height / 2, width, height, **attributes)


def circle(x: float, y: float, radius: float, **attributes: Attribute) -> str:
    return element("circle", cx=x, cy=y, r=radius, **attributes)


def text(
    words: str,
    x: float,
    y: float,
    size: float,
    *,
    anchor: Anchor = "start",
    fill: str = INK,
    bold: bool = False,
) -> str:
    """One line, with the middle of its capitals at `y`."""
    return element(
        "text",
        escape(words),
        x=x,
        y=y + size * _HALF_CAPITAL,
        font_size=size,
        fill=fill,
        font_weight=700 if bold else None,
        text_anchor=None if anchor == "start" else anchor,
    )


def document(width: float, title: str, *bands: Band) -> str:
    """The bands one under another."""
    *tops, height = accumulate((band.height for band in bands), initial=0.0)
    return element(
        "svg",
        element("title", escape(title)),
        rect(0, 0, width, height, fill=PAPER),
        *(moved(0, top, band.markup) for top, band in zip(tops, bands, strict=True)),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_written(width)} {_written(height)}",
        role="img",
        font_family=f"{FAMILY}, Helvetica, Arial, sans-serif",
        font_weight=500,
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def _written(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 2):g}"
