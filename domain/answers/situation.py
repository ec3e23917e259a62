"""All that a reading may depend on. It has one seat's view, so no hidden card can change one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from bottlepost.domain.language.clauses import Mention
from bottlepost.domain.language.phrases import Context
from bottlepost.domain.rules.phrasebook import Description
from bottlepost.domain.rules.protocol import AnyRules
from bottlepost.domain.rules.seats import Seat

Candidates = Sequence[Description[Any]]


@dataclass(frozen=True)
class Situation:
    rules: AnyRules
    names: Sequence[str] = ()
    seat: Seat | None = None
    # None where there is no position to go by.
    view: Any = None
    # Empty unless the words answer the question that the seat is asked.
    legal: Sequence[Any] = ()
    # Whether the words are known to take the place of an earlier answer.
    is_correction: bool = False
    _known: dict[tuple[Any, ...], Candidates] = field(default_factory=dict, init=False)

    def following(self, made: tuple[Any, ...] = ()) -> Candidates:
        """The moves that could come next after those `made`."""
        return self.answers if self.legal and not made else self.ahead(made)

    @cached_property
    def answers(self) -> Candidates:
        return list(self.rules.phrasebook.describe(self.view, self.legal)) if self.legal else []

    def ahead(self, made: tuple[Any, ...] = ()) -> Candidates:
        if self.view is not None and made not in self._known:
            self._known[made] = list(self.rules.phrasebook.ahead(self.view, made))
        return self._known.get(made, ())

    def is_rare(self, mentions: Iterable[Mention]) -> bool:
        """Whether they name a thing that seldom comes up in small talk."""
        rare_terms = self.rules.phrasebook.rare_terms
        return any(term in rare_terms for mention in mentions for term in mention.terms)

    @cached_property
    def context(self) -> Context:
        book = self.rules.phrasebook
        at_hand = self.following()
        at_hand = [*at_hand, *self.ahead(at_hand[0].moves)] if at_hand else []
        names = {
            name.casefold(): frozenset(
                book.terms_for_player(self.view, seat) if self.legal and seat != self.seat else ()
            )
            for seat, name in enumerate(self.names)
        }
        live = {term for each in at_hand for term in each.terms | each.origin | each.goal}
        return Context(book.lexicon, live, names)
