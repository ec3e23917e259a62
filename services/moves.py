"""Playing moves, and leaving plans and standing orders. Each call is one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bottlepost.domain import playing
from bottlepost.domain.agenda import Agenda
from bottlepost.domain.change import Change
from bottlepost.domain.errors import Conflict, NotAsked, Refusal, StalePrompt
from bottlepost.domain.game import Game, require_not_ended
from bottlepost.domain.player import Player
from bottlepost.domain.prose import listed, quoted
from bottlepost.domain.seats import Seat
from bottlepost.domain.standing_orders import AnyOrder
from bottlepost.domain.words import words_of
from bottlepost.projections.sight import Sight
from bottlepost.services.ledger import Ledger
from bottlepost.services.once import Attempt, KeptRefusal, Outcome, once
from bottlepost.services.ports import Clock, Store
from bottlepost.services.sights import Sights
from bottlepost.services.steward import Steward

ANSWERED = (
    "You have answered that question, and the answer stands. To plan your next move, reply to "
    "this letter."
)


@dataclass(frozen=True)
class Played:
    """With a refusal, `moves` are those that stand because one of them uncovered something."""

    sight: Sight
    moves: tuple[str, ...]
    planned: tuple[str, ...]
    refusal: Refusal | None


@dataclass(frozen=True)
class Moves:
    store: Store
    ledger: Ledger
    steward: Steward
    sights: Sights
    clock: Clock

    def play(
        self,
        player: Player,
        game_id: str,
        moves: Sequence[str],
        prompt: int | None = None,
        *,
        queue: bool = False,
        orders: Sequence[str] = (),
        is_answer: bool = False,
        key: str | None = None,
    ) -> Played:
        """With `queue`, the moves that must wait become the plan. `orders` are added to those that
        stand. `is_answer` says that all this was sent in reply to a question."""

        def act() -> Outcome:
            game, seat = self.sights.seated(game_id, player)
            before = self.store.agendas.get(game.id, player.id)
            try:
                agenda = _with_orders(game, seat, replace(before, setback=None), orders, prompt)
                batch = playing.Batch(Change(game, self.clock()))
                if moves or not orders:
                    batch = playing.play(
                        game, seat, moves, self.clock(), prompt=prompt, queue=queue
                    )
                if is_answer and moves and playing.answers_again(game, seat, moves):
                    raise StalePrompt(ANSWERED)
                agenda = _after(game, seat, batch, agenda)
            except Refusal as refusal:
                kept = KeptRefusal.of(refusal)
                return Outcome(game=game.id, version=game.version, refusal=kept, agenda=before)
            if agenda != before:
                self.store.agendas.put(game.id, player.id, agenda)
            played, game = batch.played, self.steward.commit(batch.change)
            return Outcome(
                game=game.id,
                version=game.version,
                played=played,
                planned=tuple(map(str, batch.left)),
                refusal=KeptRefusal.of(batch.refusal) if batch.refusal else None,
                agenda=self.store.agendas.get(game.id, player.id),
            )

        content = ["play", game_id.lower(), list(moves), prompt, *["queue"] * queue]
        outcome = once(self.store, self.clock, Attempt(player.id, key, content), act)
        game = self.ledger.load(outcome.game, outcome.version)
        sight = self.sights.of(game, player.id, agenda=outcome.agenda)
        refusal = outcome.refusal.revived() if outcome.refusal else None
        return Played(sight, outcome.played, outcome.planned, refusal)

    def set_orders(self, player: Player, game_id: str, orders: Sequence[str]) -> Sight:
        """They take the place of all that stood."""

        def amend(game: Game, seat: Seat, agenda: Agenda) -> Agenda:
            return _with_orders(game, seat, replace(agenda, orders=(), setback=None), orders, None)

        return self._amend(player, game_id, amend)

    def cancel_orders(self, player: Player, game_id: str, words: str) -> Sight:
        """Those that the words spell, or else that begin with them."""

        def amend(game: Game, seat: Seat, agenda: Agenda) -> Agenda:
            kept = {each.spelling: each.subject for each in agenda.orders}
            typed = words_of(words)
            meant = [kept[each] for each in kept if words_of(each)[: len(typed)] == typed]
            if not meant:
                meant = [kept[s] for s in map(str, _read_orders(game, [words])) if s in kept]
            if not meant:
                yours = f"You have {listed(map(quoted, kept))}." if kept else "You have none."
                raise Conflict(f"You have no standing order {quoted(words)}. {yours}")
            return agenda.without(*meant)

        return self._amend(player, game_id, amend)

    def clear_plan(self, player: Player, game_id: str) -> Sight:
        return self._amend(player, game_id, lambda _, __, agenda: replace(agenda, plan=()))

    def _amend(
        self, player: Player, game_id: str, amend: Callable[[Game, Seat, Agenda], Agenda]
    ) -> Sight:
        with self.store.transactions.writing():
            game, seat = self.sights.seated(game_id, player)
            _require_person(game, seat)
            agenda = amend(game, seat, self.store.agendas.get(game.id, player.id))
            self.store.agendas.put(game.id, player.id, agenda)
            return self.sights.of(self.steward.commit(Change(game, self.clock())), player.id)


def _with_orders(
    game: Game, seat: Seat, agenda: Agenda, lines: Sequence[str], prompt: int | None
) -> Agenda:
    if not lines:
        return agenda
    _require_person(game, seat)
    view = game.view_of(seat)
    for order in _read_orders(game, lines):
        if order.term(view):
            # It is meant for the auction or the round that its sender was looking at.
            playing.require_prompt(game, seat, prompt)
        agenda = agenda.with_order(order, view)
    return agenda


def _read_orders(game: Game, lines: Sequence[str]) -> list[AnyOrder]:
    aide, orders = game.rules.aide, []
    for part in (part for line in lines for part in line.strip("; ").split(";")):
        if (read := aide.read_orders(part, game.names)) is None:
            raise aide.unreadable(part)
        orders += read
    return orders


def _after(game: Game, seat: Seat, batch: playing.Batch, agenda: Agenda) -> Agenda:
    for order in batch.orders:
        agenda = agenda.with_order(order, batch.change.game.view_of(seat))
    return agenda.with_plan(game.rules, game.view_of(seat), batch.left) if batch.left else agenda


def _require_person(game: Game, seat: Seat) -> None:
    require_not_ended(game)
    if not game.chairs[seat].has_person:
        raise NotAsked('You are not in your seat. Take it first, with "join" or "return".')
