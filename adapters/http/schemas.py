"""What the API answers with. Everything about a game is made from the caller's sight of it."""

import operator
from datetime import datetime
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, Field

from bottlepost.domain.deadlines import spell_deadline
from bottlepost.domain.game import Status
from bottlepost.domain.games import RELEASED
from bottlepost.domain.rules import AnyRules, View
from bottlepost.domain.seats import COLOURS
from bottlepost.projections.sight import Sight

T = TypeVar("T")


def one_of(kinds: list[Any], discriminator: str) -> Any:
    union = reduce(operator.or_, dict.fromkeys(kinds))
    return Annotated[union, Field(discriminator=discriminator)] if len(set(kinds)) > 1 else union


if TYPE_CHECKING:
    Board = View
else:
    Board = one_of([rules.view_type for rules in RELEASED], "kind")


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None = Field(description="Send as `after` for the next page. Null on the last.")


class Credentials(BaseModel):
    name: str
    token: str = Field(description="Shown only this once.")


class Me(BaseModel):
    name: str
    addresses: list[str] = Field(description="Those confirmed. Letters go to the first.")


class AddressAsked(BaseModel):
    address: str
    status: Literal["asked"] = "asked"


class Health(BaseModel):
    status: Literal["ok"] = "ok"


class OptionOfKind(BaseModel):
    name: str
    default: str
    meaning: str


class MoveOfKind(BaseModel):
    usage: str
    meaning: str


class Kind(BaseModel):
    kind: str
    title: str
    designer: str
    summary: str
    seats: list[int] = Field(description="The numbers of players that it takes.")
    options: list[OptionOfKind]
    moves: list[MoveOfKind]

    @classmethod
    def of(cls, rules: AnyRules) -> Self:
        defaults = rules.options_type.read({}).spelled()
        return cls(
            kind=rules.kind,
            title=rules.title,
            designer=rules.designer,
            summary=rules.summary,
            seats=list(rules.seats),
            options=[
                OptionOfKind(name=name, default=defaults[name], meaning=meaning)
                for name, meaning in rules.options_type.meanings().items()
            ],
            moves=[MoveOfKind(usage=f.usage, meaning=f.meaning) for f in rules.grammar.forms],
        )


class Seat(BaseModel):
    colour: str
    taken: bool
    bot: bool = Field(description="Also true once its player has resigned.")


class Game(BaseModel):
    id: str
    kind: str
    status: Status
    step: int = Field(description="The number of moves made.")
    players: list[str]
    you: str | None = Field(description="Null for a spectator.")
    waiting: list[str]
    prompt: int | None = Field(description="Goes up each time that you are asked.")
    legal: list[str] = Field(description="Every move open to you, in canonical spelling.")
    scores: list[int]
    winners: list[str]
    commitment: str = Field(description="The SHA-256 of the secret seed.")
    receipt: str = Field(description="The head of the game's hash chain.")
    board: Board | None = Field(description="Null until the game starts.")
    seats: list[Seat]
    options: dict[str, str]
    public: bool
    deadline: str
    due_at: datetime | None

    @classmethod
    def of(cls, sight: Sight) -> Self:
        scene, names = sight.scene, sight.names
        return cls(
            id=sight.id,
            kind=sight.rules.kind,
            status=sight.status,
            step=scene.step if scene else 0,
            players=list(names),
            you=sight.you,
            waiting=[names[seat] for seat in sight.waiting],
            prompt=sight.prompt,
            legal=sorted(map(str, scene.legal)) if scene else [],
            scores=list(scene.scores) if scene else [0] * len(names),
            winners=[names[seat] for seat in scene.winners] if scene else [],
            commitment=sight.commitment,
            receipt=sight.receipt,
            board=scene.view if scene else None,
            seats=[
                Seat(colour=colour, taken=seat.is_taken, bot=seat.is_bot)
                for colour, seat in zip(COLOURS, sight.seats, strict=False)
            ],
            options=sight.options,
            public=sight.public,
            deadline=spell_deadline(sight.deadline_seconds),
            due_at=sight.due_at,
        )


class Problem(BaseModel):
    """RFC 9457."""

    type: str
    title: str
    status: int
    detail: str
    code: str = Field(description="The last part of `type`.")
    suggestions: list[str] = Field(default=[], description="Moves that would do.")
    played: list[str] = Field(default=[], description="Moves that stand despite the refusal.")
    game: Game | None = Field(default=None, description="The position, if a move was refused.")
