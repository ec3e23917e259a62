"""Getting a move from the search, or failing that from anywhere."""

from dataclasses import dataclass
from typing import Any, Protocol

import structlog

from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.table.game import Game
from bottlepost.services.bots.briefing import Briefing
from bottlepost.services.store import ports

log = structlog.get_logger()

DEFAULT_BUDGET = 1.0
# A bot takes no more than this share of the time that the table's people have.
SHARE_OF_DEADLINE = 0.1


class Thinker(Protocol):
    def think(self, briefing: Briefing, seconds: float) -> Any:
        """The search's move. It raises if the search fails or overruns."""

    def close(self) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Thinking:
    log: ports.EventLog
    thinker: Thinker
    budget: float

    def seconds_for(self, game: Game) -> float:
        deadline = game.opened.deadline_seconds
        return min(self.budget, deadline * SHARE_OF_DEADLINE) if deadline else self.budget

    def best_move(self, game: Game, seat: Seat, seconds: float) -> str:
        """The bot's move, which is always legal. It is slow, so call it outside a transaction."""
        assert game.position is not None
        recalled = self.log.events_of_kinds(game.id, game.rules.strategy.recalls, game.version)
        briefing = Briefing.of(game.position, seat, recalled)
        attempts = [briefing.quick_choice]
        if seconds > 0 and len(briefing.legal) > 1:
            attempts.insert(0, lambda: self.thinker.think(briefing, seconds))
        for attempt in attempts:
            try:
                if (move := attempt()) in briefing.legal:
                    return str(move)
                fault = "illegal move"
            except Exception as error:
                # Only the type is logged, since the message could name a hidden card.
                fault = type(error).__name__
            log.warning("bot_fell_back", game=game.id, fault=fault)
        return str(briefing.legal[0])
