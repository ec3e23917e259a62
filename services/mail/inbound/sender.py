"""Working out who wrote a letter. `From` can be forged and letters get forwarded, so a letter
speaks for someone only with both a token of theirs and an address of theirs."""

from dataclasses import dataclass
from datetime import datetime

from bottlepost.services.store import ports
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values.questions import NewAlias, Offer, Question
from bottlepost.services.values.signing import (
    QuestionReference,
    Reference,
    SeatReference,
    Signer,
    question_named_by,
    seat_named_by,
)


@dataclass(frozen=True)
class Sender:
    # Where answers go. It is never taken from a `Reply-To`.
    address: str
    reference: Reference | None = None
    question: Question | None = None
    # The replies that were offered in the letter which is answered.
    offered: tuple[str, ...] = ()

    @property
    def is_proven(self) -> bool:
        return self.reference is not None

    @property
    def game(self) -> str | None:
        if isinstance(self.reference, SeatReference):
            return self.reference.game
        return self.question.game if self.question else None


@dataclass(frozen=True)
class WrongToken:
    pass


@dataclass(frozen=True)
class UnknownSender:
    """The token is right, but it was sent to `known`, which the sender is not."""

    known: str


def disowned(address: str, alias: str) -> str:
    """The tally that notes for a while that an address has said an alias is not theirs."""
    return f"disowned:{address} {alias}"


@dataclass(frozen=True, kw_only=True)
class Senders:
    directory: ports.Directory
    questions: ports.Questions
    tallies: ports.Tallies
    games: GameRepository
    signer: Signer

    def identify(self, sender: str, token: str | None) -> Sender | WrongToken | UnknownSender:
        if token is None:
            return Sender(sender)
        question = self.questions.get(question_named_by(token) or "")
        reference = QuestionReference(question=question.id) if question else self._seat(token)
        if reference is None or not self.signer.verifies(token, reference):
            return WrongToken()
        offered: tuple[str, ...] = ()
        if question and isinstance(offer := question.matter, Offer):
            # It stands for the seat's token, and like that, is void if the seat changes hands.
            if self._seat(self.signer.token(offer.seat)) != offer.seat:
                return WrongToken()
            reference, question, offered = offer.seat, None, offer.replies
        known = self._addresses(reference, question)
        if sender in known:
            return Sender(sender, reference, question, offered)
        for address in known:
            if self.directory.is_alias(address, sender):
                return Sender(address, reference, question, offered)
        # This token went to the known address alone, so holding it shows access to both.
        if question and question.answer is None and question.matter == NewAlias(alias=sender):
            return Sender(question.address, reference, question)
        return UnknownSender(known[0]) if known else WrongToken()

    def may_ask_about(self, address: str, alias: str, now: datetime) -> bool:
        is_disowned = self.tallies.count(disowned(address, alias), now)
        return not (is_disowned or self.directory.pause_of(address))

    def _seat(self, token: str) -> SeatReference | None:
        if (claim := seat_named_by(token)) is None:
            return None
        game = self.games.find(claim.game)
        player = (
            game.occupants[claim.seat].player if game and claim.seat < len(game.occupants) else None
        )
        return claim.model_copy(update={"player": player}) if player else None

    def _addresses(self, reference: Reference, question: Question | None) -> list[str]:
        if isinstance(reference, SeatReference):
            return self.directory.addresses_of(reference.player)
        assert question is not None
        owner = self.directory.owner_of(question.address)
        return [question.address, *(self.directory.addresses_of(owner) if owner else ())]
