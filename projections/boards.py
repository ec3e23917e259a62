"""A board as text and as a picture, for a game of any kind, started or not."""

import textwrap
from typing import Any

from bottlepost.domain.prose import listed
from bottlepost.domain.seats import COLOURS
from bottlepost.projections.presenter import TEXT_WIDTH, presenter_for
from bottlepost.projections.scene import Scene
from bottlepost.projections.sight import Sight


def wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, TEXT_WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def board_text(scene: Scene[Any]) -> str:
    return presenter_for(scene.rules.kind).text(scene)


def board_svg(scene: Scene[Any]) -> str:
    return presenter_for(scene.rules.kind).svg(scene)


def board_alt(scene: Scene[Any]) -> str:
    """What stands in for the picture. The text board has the rest."""
    presenter = presenter_for(scene.rules.kind)
    headline = presenter.headline(scene)
    scores = listed(
        f"{name} {presenter.score(score)}"
        for name, score in zip(scene.names, scene.scores, strict=True)
    )
    return f"The board of {scene.rules.title}. {headline}. Scores: {scores}."


def seating(sight: Sight) -> list[str]:
    """A line a seat, for a game that has no board yet."""
    lines = []
    for colour, (seat, chair) in zip(COLOURS, enumerate(sight.seats), strict=False):
        name = "you" if seat == sight.viewer.seat else chair.name
        awaited = "" if chair.is_taken or name == "open" else " (has not answered)"
        lines.append(f"{colour.title()}: {name}{awaited}")
    return lines
