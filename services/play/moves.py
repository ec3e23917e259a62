"""Playing moves, and leaving plans and standing orders. Each call is one transaction."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bottlepost.domain.language.prose import listed, quoted
from bottlepost.domain.language.refusals import Conflict, NotAsked, Refusal, StalePrompt
from bottlepost.domain.language.words import words_of
from bottlepost.domain.player.player import Player
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.rules.standing_orders import AnyOrder
from bottlepost.domain.table import playing
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.game import Game, require_not_ended
from bottlepost.domain.table.plans import Plans, storable_order
from bottlepost.projections.game_view import GameView
from bottlepost.services.play.queries import Queries
from bottlepost.services.store.idempotency import Attempt, KeptRefusal, Outcome, once
from bottlepost.services.store.ports import Clock, Store
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.store.unit_of_work import UnitOfWork

ANSWERED = (
    "You have answered that question, and the answer stands. To plan your next move, reply to "
    "your latest letter, or over HTTP send it with no prompt."
)


@dataclass(frozen=True)
class Played:
    """With a refusal, `moves` are those that stand because one of them uncovered something."""

    view: GameView
    moves: tuple[str, ...]
    planned: tuple[str, ...]
    refusal: Refusal | None


@dataclass(frozen=True)
class Moves:
    store: Store
    ledger: GameRepository
    unit_of_work: UnitOfWork
    queries: Queries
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
        is_answer: bool = True,
        seen: int | None = None,
        key: str | None = None,
    ) -> Played:
        """With `queue`, the moves that must wait become the plan. `orders` are added to those that
        stand. Unless `is_answer`, the prompt says only how far the sender had come. They had been
        shown the game up to the version `seen`."""

        after: Game | None = None

        def act() -> Outcome:
            nonlocal after
            game, seat = self.queries.seated(game_id, player)
            before = self.store.agendas.get(game.id, player.id)
            try:
                given = _orders_given(game, seat, orders)
                self._require_same_term(game, seat, given, bool(moves), prompt, seen)
                plans = _with_orders(game, seat, replace(before, setback=None), given)
                batch = playing.Batch(Change(game, self.clock()))
                if moves or not orders:
                    batch = self._batch(game, seat, moves, prompt, queue, is_answer)
                plans = _after(game, seat, batch, plans)
            except Refusal as refusal:
                kept = KeptRefusal.of(refusal)
                return Outcome(game=game.id, version=game.version, refusal=kept, plans=before)
            if plans != before:
                self.store.agendas.put(game.id, player.id, plans)
            played = batch.played
            game = after = self.unit_of_work.commit(batch.change)
            return Outcome(
                game=game.id,
                version=game.version,
                played=played,
                planned=tuple(map(str, batch.left)),
                refusal=KeptRefusal.of(batch.refusal) if batch.refusal else None,
                plans=plans if plans == Plans() else self.store.agendas.get(game.id, player.id),
            )

        content = ["play", game_id.lower(), list(moves), prompt, *["queue"] * queue]
        outcome = once(self.store, self.clock, Attempt(player.id, key, content), act)
        game = after or self.ledger.load(outcome.game, outcome.version)
        view = self.queries.of(game, player.id, plans=outcome.plans)
        refusal = outcome.refusal.revived() if outcome.refusal else None
        return Played(view, outcome.played, outcome.planned, refusal)

    def set_orders(self, player: Player, game_id: str, orders: Sequence[str]) -> GameView:
        """They take the place of all that stood."""

        def amend(game: Game, seat: Seat, plans: Plans) -> Plans:
            return _with_orders(
                game,
                seat,
                replace(plans, orders=(), setback=None),
                _orders_given(game, seat, orders),
            )

        return self._amend(player, game_id, amend)

    def cancel_orders(self, player: Player, game_id: str, words: str) -> GameView:
        """Those that the words spell, or else that begin with them."""

        def amend(game: Game, seat: Seat, plans: Plans) -> Plans:
            kept = {each.spelling: each.subject for each in plans.orders}
            typed, meant = words_of(words), []
            with suppress(Refusal):
                meant = [kept[s] for s in map(str, _read_orders(game, [words])) if s in kept]
            meant = meant or [kept[s] for s in kept if words_of(s)[: len(typed)] == typed]
            if not meant:
                yours = f"You have {listed(map(quoted, kept))}." if kept else "You have none."
                raise Conflict(f"You have no standing order {quoted(words)}. {yours}")
            return plans.without(*meant)

        return self._amend(player, game_id, amend)

    def clear_plan(self, player: Player, game_id: str) -> GameView:
        return self._amend(player, game_id, lambda _, __, plans: replace(plans, plan=()))

    def _batch(
        self,
        game: Game,
        seat: Seat,
        moves: Sequence[str],
        prompt: int | None,
        queue: bool,
        is_answer: bool,
    ) -> playing.Batch:
        answered = prompt if is_answer else None
        if not is_answer and not game.has_ended:
            playing.require_recent(game, seat, prompt)
        batch = playing.play(game, seat, moves, self.clock(), prompt=answered, queue=queue)
        if answered is not None and playing.answers_again(game, seat, moves):
            raise StalePrompt(ANSWERED)
        return batch

    def _require_same_term(
        self,
        game: Game,
        seat: Seat,
        orders: Sequence[AnyOrder],
        plans: bool,
        prompt: int | None,
        seen: int | None,
    ) -> None:
        """What holds for one deal or round is meant for the one that its sender was looking at."""
        if seen is None and prompt in (None, game.prompt_of(seat)):
            return
        view = game.view_of(seat)
        terms: list[Callable[[Any], str]] = [order.term for order in orders if order.term(view)]
        if plans and view and game.rules.planning.term(view):
            terms.append(game.rules.planning.term)
        if terms:
            playing.require_recent(game, seat, prompt)
        if terms and seen is not None and seen < game.version:
            then = self.ledger.load(game.id, seen).view_of(seat) if seen else None
            with suppress(Conflict):
                if then and all(term(then) == term(view) for term in terms):
                    return
            raise StalePrompt(playing.STALE)

    def _amend(
        self, player: Player, game_id: str, amend: Callable[[Game, Seat, Plans], Plans]
    ) -> GameView:
        with self.store.transactions.writing():
            game, seat = self.queries.seated(game_id, player)
            _require_person(game, seat)
            plans = amend(game, seat, self.store.agendas.get(game.id, player.id))
            self.store.agendas.put(game.id, player.id, plans)
            return self.queries.of(self.unit_of_work.commit(Change(game, self.clock())), player.id)


def _orders_given(game: Game, seat: Seat, lines: Sequence[str]) -> list[AnyOrder]:
    if lines:
        _require_person(game, seat)
    return _read_orders(game, lines)


def _with_orders(game: Game, seat: Seat, plans: Plans, orders: Sequence[AnyOrder]) -> Plans:
    for order in orders:
        plans = plans.with_order(order, game.view_of(seat))
    return plans


def _read_orders(game: Game, lines: Sequence[str]) -> list[AnyOrder]:
    planning, orders = game.rules.planning, list[AnyOrder]()
    for part in (part for line in lines for part in line.strip("; ").split(";")):
        if (read := planning.read_orders(part, game.names)) is None:
            raise planning.unreadable(part)
        orders += (storable_order(game.rules, order) for order in read)
    return orders


def _after(game: Game, seat: Seat, batch: playing.Batch, plans: Plans) -> Plans:
    plans = _with_orders(batch.change.game, seat, plans, batch.orders)
    return plans.with_plan(game.rules, game.view_of(seat), batch.left) if batch.left else plans


def _require_person(game: Game, seat: Seat) -> None:
    require_not_ended(game)
    if not game.occupants[seat].has_person:
        raise NotAsked('You are not in your seat. Take it first, with "join" or "return".')
