"""Doing what a request asks exactly once, however often it arrives."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from pydantic import BaseModel, Field

from bottlepost.domain.language.refusals import InvalidInput, Refusal, refusal_named
from bottlepost.domain.log.entries import canonical_json
from bottlepost.domain.table.plans import Plans
from bottlepost.services.store.ports import Clock, Mark, Store


class KeptRefusal(BaseModel):
    code: str
    message: str
    suggestions: tuple[str, ...]

    @classmethod
    def of(cls, refusal: Refusal) -> Self:
        return cls(code=refusal.code, message=refusal.message, suggestions=refusal.suggestions)

    def revived(self) -> Refusal:
        return refusal_named(self.code)(self.message, self.suggestions)


class Outcome(BaseModel):
    """Enough to give the same answer again: the game is shown as it was at `version`."""

    game: str
    version: int
    played: tuple[str, ...] = ()
    refusal: KeptRefusal | None = None
    # Marks outlive games and players, so a mark has only the digest of a copy that can be erased.
    plans: Plans = Field(default=Plans(), exclude=True)
    plans_copy: str | None = None
    planned: tuple[str, ...] = Field(default=(), exclude=True)


@dataclass(frozen=True)
class Attempt:
    """A request under its idempotency key, if it has one."""

    player: str
    key: str | None
    content: object


def digest_of(*parts: object) -> str:
    return hashlib.sha256(canonical_json(parts).encode(errors="surrogatepass")).hexdigest()


def once(store: Store, clock: Clock, attempt: Attempt, act: Callable[[], Outcome]) -> Outcome:
    with store.transactions.writing():
        if attempt.key is None:
            return act()
        key = f"request:{digest_of(attempt.player, attempt.key)}"
        fingerprint = digest_of(attempt.content)
        if mark := store.marks.get(key):
            if mark.fingerprint != fingerprint:
                raise InvalidInput("That idempotency key has been used for a different request.")
            outcome = Outcome.model_validate_json(mark.outcome)
            outcome.plans = store.agendas.copy(outcome.game, attempt.player, outcome.plans_copy)
            return outcome
        outcome = act()
        if outcome.plans != Plans():
            outcome.plans_copy = store.agendas.keep_copy(
                outcome.game, attempt.player, outcome.plans
            )
        store.marks.put(key, Mark(fingerprint, outcome.model_dump_json()), clock())
        return outcome
