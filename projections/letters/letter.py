"""A letter's content, in the order in which it is laid out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bottlepost.domain.rules.protocol import AnyRules
from bottlepost.projections.presenter import Choice
from bottlepost.projections.scene import Scene

Kind = Literal["confirm", "invitation", "turn", "refusal", "result", "notice"]


@dataclass(frozen=True)
class Letter:
    kind: Kind
    subject: str
    # News comes first, because mail programs fold away text that they have shown before.
    news: Sequence[str] = ()
    # Players' own words, each with who said it.
    talk: Sequence[str] = ()
    question: Sequence[str] = ()
    lines: Sequence[str] = ()
    scene: Scene[Any] | None = None
    choices: Sequence[Choice] = ()
    example: str | None = None
    # A reply that goes on from the example to the end of the turn.
    whole_turn: str | None = None
    buttons: Sequence[str] = ()
    # Ways to get fewer letters.
    tips: Sequence[str] = ()
    advice: Sequence[str] = ()
    shows_rule_page: bool = False
    rules: AnyRules | None = None
    game: str | None = None
    commitment: str | None = None
    receipt: str | None = None
    # The token of a link that signs its reader in.
    sign_in: str | None = None


def subject_of(rules: AnyRules, game_id: str) -> str:
    """The same for every letter of a game, or Gmail would split the thread."""
    return f"{rules.title}, game {game_id}"
