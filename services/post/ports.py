"""What the post needs from storage."""

from datetime import datetime
from typing import Literal, Protocol

from bottlepost.services.post.intents import Posting
from bottlepost.services.post.questions import Question

Fate = Literal["sent", "dropped", "refused", "failed"]


class Questions(Protocol):
    def put(self, question: Question) -> None: ...

    def get(self, question_id: str) -> Question | None: ...

    def unanswered(self, address: str) -> list[Question]:
        """Oldest first."""

    def addresses_with_held(self) -> list[str]: ...


class Outbox(Protocol):
    def add(self, posting: Posting) -> None: ...

    def due(self, now: datetime, limit: int) -> list[Posting]:
        """The oldest waiting letter of each recipient, unless it is to be tried later."""

    def close(self, posting_id: str, fate: Fate) -> None: ...

    def postpone(self, posting: Posting, until: datetime) -> None: ...

    def recipient_of(self, posting_id: str) -> str | None: ...

    def count_waiting(self) -> int: ...


class Threads(Protocol):
    """The version of a game up to which a player has been told of it."""

    def told(self, player: str, game: str) -> int: ...

    def set_told(self, player: str, game: str, version: int) -> None: ...
