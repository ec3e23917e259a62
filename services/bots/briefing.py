"""All that a bot is told."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.position import Position
from bottlepost.domain.rules.protocol import AnyRules
from bottlepost.domain.rules.seats import Seat, Viewer


@dataclass(frozen=True)
class Briefing:
    """What a player in the seat would know. It holds no way back to the hidden state."""

    rules: AnyRules
    seat: Seat
    view: Any
    legal: tuple[Any, ...]
    # The events that the seat saw, of the kinds that its game's strategy recalls.
    history: tuple[Event, ...]

    @classmethod
    def of(cls, position: Position, seat: Seat, events: Iterable[Event]) -> "Briefing":
        rules, viewer = position.rules, Viewer(seat)
        recalled = (event for event in events if isinstance(event, rules.strategy.recalls))
        history = tuple(event for event in recalled if event.is_seen_by(viewer))
        view = rules.view(position.state, viewer)
        return cls(rules, seat, view, tuple(position.legal(seat)), history)

    def quick_choice(self) -> Any:
        return self.rules.suggest(self.view, self.legal)
