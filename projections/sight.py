"""A whole game, table and all, as one viewer may see it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bottlepost.domain.game import Game, Status
from bottlepost.domain.rules import AnyRules
from bottlepost.domain.seats import Seat, Viewer
from bottlepost.projections.scene import Scene, scene_of


@dataclass(frozen=True)
class SeatSight:
    name: str
    is_taken: bool
    is_bot: bool
    has_resigned: bool


@dataclass(frozen=True)
class Sight:
    id: str
    version: int
    rules: AnyRules
    options: dict[str, str]
    public: bool
    deadline_seconds: int | None
    status: Status
    seats: tuple[SeatSight, ...]
    viewer: Viewer
    prompt: int | None
    due_at: datetime | None
    commitment: str
    seed: str | None
    receipt: str
    scene: Scene[Any] | None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def you(self) -> str | None:
        return None if self.viewer.seat is None else self.names[self.viewer.seat]

    @property
    def waiting(self) -> tuple[Seat, ...]:
        return self.scene.waiting if self.scene else ()

    @property
    def is_asked(self) -> bool:
        return self.viewer.seat in self.waiting

    @property
    def has_ended(self) -> bool:
        return self.status in ("finished", "abandoned")


def sight_of(game: Game, viewer: Viewer, before: Game | None = None) -> Sight:
    scene = None
    if game.position:
        earlier = before.position if before else None
        abandoned = game.status == "abandoned"
        scene = scene_of(game.position, game.names, viewer, earlier, abandoned=abandoned)
    return Sight(
        id=game.id,
        version=game.version,
        rules=game.rules,
        options=game.opened.options,
        public=game.opened.public,
        deadline_seconds=game.opened.deadline_seconds,
        status=game.status,
        seats=tuple(
            SeatSight(chair.name, chair.is_taken, chair.bot is not None, chair.has_resigned)
            for chair in game.chairs
        ),
        viewer=viewer,
        prompt=None if viewer.seat is None else game.prompt_of(viewer.seat),
        due_at=game.due_at,
        commitment=game.opened.commitment,
        seed=game.seed if viewer.sees_all else None,
        receipt=game.link,
        scene=scene,
    )
