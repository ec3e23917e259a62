"""A position as one viewer may see it, from which its JSON, text and picture are made."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bottlepost.domain.rules.position import Position
from bottlepost.domain.rules.protocol import AnyRules, View
from bottlepost.domain.rules.seats import Seat, Viewer

V = TypeVar("V", bound=View)


@dataclass(frozen=True)
class Scene(Generic[V]):
    """A position as one viewer may see it. It holds no way back to the hidden state."""

    rules: AnyRules
    names: tuple[str, ...]
    seat: Seat | None
    view: V
    # The same viewer's view when they last looked, so that a board can mark what changed.
    before: V | None
    step: int
    waiting: tuple[Seat, ...]
    legal: tuple[Any, ...]
    sealed_answer: str | None
    scores: tuple[int, ...]
    winners: tuple[Seat, ...]
    is_over: bool

    def suggestion(self) -> str | None:
        return str(self.rules.suggest(self.view, self.legal)) if self.legal else None


def scene_of(
    position: Position,
    names: Sequence[str],
    viewer: Viewer,
    before: Position | None = None,
    *,
    abandoned: bool = False,
) -> Scene[Any]:
    rules, seat = position.rules, viewer.seat
    return Scene(
        rules=rules,
        names=tuple(names),
        seat=seat,
        view=rules.view(position.state, viewer),
        before=rules.view(before.state, viewer) if before else None,
        step=position.step,
        waiting=() if abandoned else position.waiting,
        legal=() if abandoned or seat is None else tuple(position.legal(seat)),
        sealed_answer=next((each.move for each in position.answers if each.seat == seat), None),
        scores=position.scores,
        winners=position.result.winners if position.result else (),
        is_over=abandoned or position.result is not None,
    )
