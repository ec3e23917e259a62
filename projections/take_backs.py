"""What a viewer is told of the take-backs that are open to them, or put to them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bottlepost.domain.language.prose import counted, listed, quoted
from bottlepost.domain.language.refusals import Refusal
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.play_events import MoveMade
from bottlepost.domain.rules.protocol import AnyRules
from bottlepost.domain.rules.seats import Seat, Viewer
from bottlepost.domain.table import take_backs
from bottlepost.domain.table.checkpoints import Checkpoint
from bottlepost.domain.table.game import Game
from bottlepost.domain.table.history import is_play
from bottlepost.domain.table.plans import is_of_kind
from bottlepost.projections.presenter import Cast
from bottlepost.projections.story import back_to, story


class Undoable(NamedTuple):
    """The viewer's last decision, where it can be taken back."""

    moves: tuple[str, ...]
    is_sealed: bool
    needs_agreement: bool
    # That of the first move.
    prompt: int

    @property
    def in_words(self) -> str:
        """For a button."""
        act = "Ask to take back" if self.needs_agreement else "Take back"
        return f"{'Withdraw' if self.is_sealed else act} {quoted('; '.join(self.moves))}"

    def could_give_way_to(self, spelling: str, rules: AnyRules) -> bool:
        """Whether `instead` is worth offering for a move that was sent after these."""
        return not self.needs_agreement and is_of_kind(rules, [spelling], self.moves)


def undoable(game: Game, seat: Seat | None) -> Undoable | None:
    if seat is not None and game.checkpoints:
        with suppress(Refusal):
            decision = take_backs.last_decision(game, seat)
            is_asking = take_backs.needs_agreement(game, decision, game.changed_at)
            return Undoable(decision.moves, decision.is_sealed_answer, is_asking, decision.prompt)
    return None


def terms_of_undo(
    game: Game, decision: Checkpoint, since: Sequence[Event], viewer: Viewer
) -> tuple[str, ...]:
    """What the table is asked to agree to. `since` are the events from the decision on."""
    assert decision.position is not None
    cast, undone = Cast(game.names, viewer.seat), [each for each in since if is_play(each)]
    movers = [each.seat for each in undone if isinstance(each, MoveMade)]
    by = listed(map(cast.name, dict.fromkeys(movers)))
    terms = [
        f"The game would go {back_to(decision.position.step)}, and "
        f"{counted(len(movers), 'move')} by {by} would be undone."
    ]
    if told := story(game.opened.kind, undone, game.names, viewer):
        terms.append(f"That is: {' '.join(told)}")
    if decision.is_revealed:
        terms.append("Something hidden has been seen since. The deck would stay as it is.")
    return tuple(terms)
