"""The read model behind lists of games, deadlines and the bots' work."""

from dataclasses import dataclass
from datetime import datetime

from bottlepost.domain.game import Game, Status


@dataclass(frozen=True)
class Listing:
    game: str
    kind: str
    status: Status
    public: bool
    opened_at: datetime
    changed_at: datetime
    due_at: datetime | None
    needs_bot: bool
    # Everyone who has, had or is expected at a seat, and whoever opened the game.
    members: frozenset[str]


def listing_of(game: Game) -> Listing:
    seated = (chair.player for chair in game.chairs if chair.player)
    return Listing(
        game=game.id,
        kind=game.opened.kind,
        status=game.status,
        public=game.opened.public,
        opened_at=game.opened_at,
        changed_at=game.changed_at,
        due_at=game.due_at,
        needs_bot=bool(game.bots_waiting),
        members=frozenset({game.opened.opened_by, *seated}),
    )
