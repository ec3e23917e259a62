"""What the application service needs from storage. `adapters/storage` supplies it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal, NamedTuple, Protocol

from bottlepost.domain.clock.stopped_time import StoppedTime
from bottlepost.domain.log.entries import Entry
from bottlepost.domain.player.player import Player
from bottlepost.domain.rules.events import Event
from bottlepost.domain.table.game import Game
from bottlepost.domain.table.plans import Plans
from bottlepost.projections.lobby import Listing
from bottlepost.projections.ratings import Rating
from bottlepost.services.store.mail_ports import OutboxStore, Questions, SetAside, Threads

Clock = Callable[[], datetime]
# Hears how much of a long piece of work is done, and of how much.
Progress = Callable[[int, int], object]
# Why an address gets no letters but answers: its owner asked, or one could not be delivered.
Pause = Literal["asked", "bounced"]
# Which of a game's letters a player gets: all, only those that need haste or end it, or none.
MailLevel = Literal["all", "reminders", "none"]
# Hears the id of a game that has changed, or of a player who has lost a token or session;
# BOT_WORK or HINT_WORK when there is such work to do; or None when there is only mail to send.
Subscriber = Callable[[str | None], None]
BOT_WORK, HINT_WORK = "bots", "hints"
EVERYONE = "*"


class Unavailable(Exception):
    """The store cannot be used just now. A transaction that it ends is undone, unless the answer
    to its commit was what got lost."""


class WouldWait(Exception):
    """For a lock or a network. Nothing has been done."""


@dataclass(frozen=True)
class Unread:
    """Where to find events that a follower has not seen, and how far the search went."""

    events: Sequence[tuple[str, int]]
    after: int
    until: int
    has_more: bool


class EventLog(Protocol):
    def game(self, game_id: str, version: int | None = None) -> Game | None: ...

    def game_after(self, game_id: str, step: int) -> Game | None:
        """As it was after so many moves, just before the next."""

    def player(self, player_id: str, version: int | None = None) -> Player | None:
        """As they are now. `version` is the latest, if the caller knows it."""

    def entries(self, log_id: str, after: int = 0, until: int | None = None) -> list[Entry]: ...

    def lines(self, log_id: str) -> list[str]:
        """Its entries as they are stored, sound or not."""

    def events_of_kinds(
        self, log_id: str, kinds: Collection[type[Event]], until: int
    ) -> list[Event]: ...

    def games_with(self, kind: type[Event], after: int = 0) -> Iterator[tuple[int, str]]:
        """Each such event's position in the whole log, and its game."""

    def append(self, entries: Sequence[Entry], game: Game | None = None) -> None:
        """`game` is what the entries lead to, for the cache and snapshots."""

    def refold(self, game_id: str) -> None:
        """Make its snapshots again, from its events alone."""

    def unread(self, follower: str, kinds: Collection[type[Event]]) -> Unread | None: ...

    def place_of(self, follower: str) -> int: ...

    def mark_read(self, follower: str, position: int) -> None: ...

    def count_unread(self, follower: str) -> int: ...


@dataclass(frozen=True)
class FailedEvent:
    id: str
    game: str
    version: int
    since: datetime
    attempts: int = 0
    reason: str = ""


class FollowerFailures(Protocol):
    def add(self, follower: str, event: FailedEvent, retry_at: datetime) -> None: ...

    def of(self, follower: str, due_by: datetime | None = None) -> list[FailedEvent]:
        """Oldest first."""

    def take(self, failure_id: str) -> bool:
        """Remove it. False if another node already has."""


@dataclass(frozen=True)
class KeptToken:
    digest: str
    # Its last characters, by which its holder can know it.
    ending: str


class Holder(NamedTuple):
    """All that a request with a token must look up."""

    player: str
    is_blocked: bool
    version: int


class Directory(Protocol):
    """Who is who. All that could identify a person is here, where it can be erased."""

    def set_name(self, player: str, name: str) -> None: ...

    def named(self, name: str) -> str | None: ...

    def add_token(self, player: str, token: KeptToken) -> None: ...

    def tokens_of(self, player: str) -> list[KeptToken]: ...

    def drop_token(self, digest: str) -> None:
        """With the sessions that it began."""

    def mail_level_of(self, player: str) -> MailLevel: ...

    def set_mail_level(self, player: str, mail_level: MailLevel) -> None: ...

    def holder_of(self, digest: str) -> Holder | None: ...

    def has_token(self, player: str) -> bool: ...

    def add_address(self, player: str, address: str, at: datetime) -> None: ...

    def owner_of(self, address: str) -> str | None: ...

    def owners_under(self, mailbox: str) -> list[str]:
        """Of that address and its plus forms."""

    def addresses_of(self, player: str) -> list[str]:
        """The one to which letters go comes first."""

    def add_alias(self, address: str, alias: str) -> None: ...

    def is_alias(self, address: str, alias: str) -> bool: ...

    def make_first(self, player: str, address: str) -> None: ...

    def set_pause(self, address: str, pause: Pause | None) -> None: ...

    def pause_of(self, address: str) -> Pause | None: ...

    def zone_of(self, player: str) -> str | None: ...

    def set_zone(self, player: str, zone: str, *, is_chosen: bool) -> None:
        """One that is only inferred never takes the place of one that was chosen."""


class Lobby(Protocol):
    def put(self, listing: Listing) -> None: ...

    def update(self, listing: Listing) -> None:
        """For a game that is listed, and has the same members."""

    def drop(self, game_id: str) -> None: ...

    def games(self, *, unfinished: bool = False) -> list[str]: ...

    def games_of(
        self,
        player: str,
        *,
        also: Collection[str] = (),
        unfinished: bool = False,
        after: str | None = None,
        limit: int | None = None,
    ) -> list[str]:
        """Newest first, beginning after the game `after`."""

    def count_unfinished(self, opened_by: str) -> int: ...

    def has_postal_member(self, game_id: str) -> bool: ...

    def needing_bots(self) -> list[str]: ...

    def alarmed(self, now: datetime) -> list[str]:
        """Games in which the clock may have something to do."""

    def first_alarm(self) -> datetime | None: ...

    def offered(self, after: str | None, limit: int) -> list[str]:
        """Public games with a free seat, newest first, beginning after the game `after`."""

    def public(self, player: str | None, limit: int) -> list[str]:
        """Public games that have started, the most lately changed first: all, or a player's."""

    def rematch_of(self, game_id: str) -> str | None:
        """One that was abandoned does not count."""

    def count_by_status(self) -> dict[str, int]: ...


class PlanStore(Protocol):
    def get(self, game_id: str, player: str) -> Plans: ...

    def at_table(self, game_id: str) -> dict[str, Plans]:
        """By player."""

    def put(self, game_id: str, player: str, plans: Plans) -> None: ...

    def keep_copy(self, game_id: str, player: str, plans: Plans) -> str:
        """Gives its digest. Equal copies are stored once."""

    def copy(self, game_id: str, player: str, digest: str | None) -> Plans:
        """Empty if it has been erased."""

    def clear(self, game_id: str) -> None:
        """The copies too."""


@dataclass(frozen=True)
class Hint:
    prompt: int
    move: str


class HintStore(Protocol):
    """One for each player of a game, at most."""

    def get(self, game_id: str, player: str) -> Hint | None: ...

    def put(self, game_id: str, player: str, hint: Hint | None) -> None:
        """None is a hint that is wanted."""

    def is_wanted(self, game_id: str, player: str) -> bool: ...

    def wanted(self) -> list[tuple[str, str]]:
        """The game and player of the oldest few."""

    def drop(self, game_id: str, player: str | None = None) -> None: ...


class RatingStore(Protocol):
    def of(self, player: str) -> dict[str, Rating]:
        """By kind of game."""

    def put(self, kind: str, player: str, rating: Rating) -> None: ...

    def leaders(self, kind: str, after: str | None, limit: int) -> list[tuple[str, Rating]]:
        """The best first, beginning after the player `after`, and without the forgotten."""

    def clear(self) -> None: ...


@dataclass(frozen=True)
class SignIn:
    """An offer that has been mailed. Its link and code are signed, and not stored."""

    id: str
    address: str
    expires_at: datetime
    guesses: int = 0


class Sessions(Protocol):
    def put_offer(self, offer: SignIn, now: datetime) -> None:
        """Offers and sessions that have lapsed are cleared away."""

    def offer(self, offer_id: str) -> SignIn | None: ...

    def count_guess(self, offer_id: str) -> None: ...

    def drop_offer(self, offer_id: str) -> None: ...

    def begin(self, digest: str, player: str, via: str, expires_at: datetime) -> None:
        """`via` is the address, or the token's digest, with whose removal the session ends."""

    def player_of(self, digest: str, now: datetime) -> str | None: ...

    def end(self, digest: str) -> None: ...


class Outages(Protocol):
    """When the service could not hear its players."""

    def add(self, outage: StoppedTime) -> None: ...

    def since(self, at: datetime) -> list[StoppedTime]: ...


@dataclass(frozen=True)
class Remark:
    # At random, since gaps in a count would show that others had whispered.
    id: str
    at: datetime
    speaker: str
    name: str
    # None unless it is a whisper.
    hearer: str | None
    hearer_name: str | None
    text: str


class Remarks(Protocol):
    def add(self, game_id: str, remark: Remark) -> None: ...

    def has(self, game_id: str, remark_id: str) -> bool: ...

    def heard_by(
        self, game_id: str, player: str, after: str | None, limit: int | None = None
    ) -> list[Remark]:
        """Oldest first: their own, and those to them or to all from anyone not muted."""

    def muted_by(self, game_id: str, player: str) -> set[str]:
        """Players, or EVERYONE."""

    def set_muted(self, game_id: str, player: str, muted: Collection[str]) -> None: ...


@dataclass(frozen=True)
class Mark:
    fingerprint: str
    outcome: str


class Marks(Protocol):
    """Requests and letters that have been handled."""

    def get(self, key: str) -> Mark | None: ...

    def put(self, key: str, mark: Mark, at: datetime) -> None: ...


class Tallies(Protocol):
    def count(self, key: str, now: datetime) -> int: ...

    def add(self, key: str, now: datetime, expires_at: datetime) -> None: ...

    def clear(self, key: str) -> None: ...


class Memos(Protocol):
    """What an adapter must remember across restarts, such as its place in a mailbox."""

    def get(self, key: str) -> str | None: ...

    def put(self, memos: Mapping[str, str]) -> None: ...


class Eraser(Protocol):
    def erase_address(self, address: str) -> None:
        """The address, and the questions and letters to and from it."""

    def erase_mentions(self, address: str) -> None:
        """Anyone's questions, letters and remarks that repeat the address."""

    def erase_own(self, player: str) -> None:
        """Their tokens, time zone, remarks, plans, orders and hints."""

    def erase_offers(self, player: str) -> None:
        """The questions that would add an address to the player."""

    def erase_posting(self, posting_id: str) -> None: ...


class AccessLists(Protocol):
    """A club's guests, and those who are blocked. Each is a player's id or an address."""

    def add_guest(self, who: str) -> None: ...

    def has_guest(self, any_of: Collection[str]) -> bool: ...

    def block(self, who: str, at: datetime) -> None: ...

    def unblock(self, who: str) -> None: ...

    def has_block(self, any_of: Collection[str]) -> bool: ...

    def blocks(self) -> dict[str, datetime]: ...


@dataclass(frozen=True)
class Upload:
    suffix: str
    content: bytes


class Uploads(Protocol):
    """Only the latest are kept."""

    def keep(self, upload: Upload) -> str: ...

    def get(self, key: str) -> Upload | None: ...


class Leases(Protocol):
    """Work that one node at a time is to do. A node's claims end when it dies.

    They only save work from being done twice. What is stored is kept right by transactions.
    """

    def take(self, key: str) -> bool:
        """False if anyone has it, this node included. A key is `KIND` or `KIND:GAME`."""

    def holds(self, key: str) -> bool: ...

    def drop(self, key: str) -> None: ...

    def is_taken(self, key: str) -> bool: ...

    def close(self) -> None: ...


class ChangeFeed(Protocol):
    def changed(self) -> set[str]:
        """The games with new events or talk since the last call, from any node."""


class Formats(Protocol):
    @property
    def found(self) -> int:
        """That which the store had when it was opened. 0 if it was new."""

    def current(self) -> int:
        """Raises if a later release has since upgraded the store."""


class Transactions(Protocol):
    # A read takes microseconds, and never waits for a network or a lock.
    reads_at_once: ClassVar[bool]

    def writing(self) -> AbstractContextManager[object]:
        """One writer at a time. Inside another, it undoes only its own part if it fails."""

    def writing_at_once(self) -> AbstractContextManager[object]:
        """An outermost one, or else WouldWait."""

    def joining(self) -> AbstractContextManager[object]:
        """The same, except that inside another it fails together with that one."""

    def announce(self, topic: str | None) -> None:
        """Tell this process's listeners, once the transaction has committed."""

    def listen(self, listener: Subscriber) -> None:
        """It is called on the thread that committed."""

    def tidy(self) -> None:
        """Finish any erasing that had to wait."""

    def check(self) -> None:
        """Raise if the store has failed, and still cannot be written."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Store:
    transactions: Transactions
    formats: Formats
    leases: Leases
    news: ChangeFeed
    log: EventLog
    follower_failures: FollowerFailures
    directory: Directory
    access: AccessLists
    lobby: Lobby
    agendas: PlanStore
    hints: HintStore
    ratings: RatingStore
    sessions: Sessions
    outages: Outages
    talk: Remarks
    marks: Marks
    tallies: Tallies
    questions: Questions
    outbox: OutboxStore
    threads: Threads
    set_aside: SetAside
    memos: Memos
    uploads: Uploads
    eraser: Eraser
