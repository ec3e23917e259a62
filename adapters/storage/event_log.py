"""The event log, as an application of the eventsourcing library."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from eventsourcing.application import AggregateNotFoundError, Application, LRUCache
from eventsourcing.persistence import (
    ApplicationRecorder,
    EventStore,
    JSONTranscoder,
    Mapper,
    StoredEvent,
    Tracking,
)
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteProcessRecorder
from eventsourcing.utils import Environment, EnvType

from bottlepost.adapters.storage.database import Database
from bottlepost.adapters.storage.snapshots import (
    DamagedSnapshot,
    Snapshot,
    read_snapshot,
    snapshot_topic,
    write_snapshot,
)
from bottlepost.domain.entries import Entry, read_entry
from bottlepost.domain.events import Event
from bottlepost.domain.folding import apply, fold_game
from bottlepost.domain.game import Game
from bottlepost.domain.player import Player, fold_player
from bottlepost.services.ports import Unread

SNAPSHOTS = "stored_snapshots"
SNAPSHOT_EVERY = 200
GAMES_CACHED = 2000
FOLLOWED_AT_ONCE = 500


class EntryMapper(Mapper[str]):
    """Stores an entry as the very line that a record publishes, under the event's own name."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        if isinstance(domain_event, Snapshot):
            topic, state = snapshot_topic(), write_snapshot(domain_event.game)
        else:
            topic, state = domain_event.event.type_name, domain_event.line.encode()
        return StoredEvent(
            domain_event.originator_id, domain_event.originator_version, topic, state
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        log_id, version = str(stored_event.originator_id), stored_event.originator_version
        if stored_event.topic.startswith("snapshot:"):
            return Snapshot(log_id, version, read_snapshot(stored_event.state))
        return read_entry(log_id, stored_event.state.decode())


class StoredLog(Application[str]):
    name = "Bottlepost"

    def __init__(self, database: Database) -> None:
        self._database = database
        self._recorder = SQLiteProcessRecorder(database)
        self._cache: LRUCache[str, Game] = LRUCache(GAMES_CACHED)
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library's own variables would otherwise reconfigure it from the environment.
        return Environment(name, {"IS_SNAPSHOTTING_ENABLED": "y"})

    def construct_mapper(self) -> Mapper[str]:
        return EntryMapper(JSONTranscoder())

    def construct_recorder(self) -> ApplicationRecorder:
        self._recorder.create_table()
        return self._recorder

    def construct_snapshot_store(self) -> EventStore[str]:
        recorder = SQLiteAggregateRecorder(self._database, SNAPSHOTS)
        recorder.create_table()
        self._database.run(f"DELETE FROM {SNAPSHOTS} WHERE topic <> ?", snapshot_topic())
        return EventStore(self.mapper, recorder)

    def game(self, game_id: str, version: int | None = None) -> Game | None:
        cached = None
        with suppress(KeyError):
            cached = self._cache.get(game_id)
        game: Game | None
        if cached and (version is None or version >= cached.version):
            game = fold_game(cached, self.entries(game_id, cached.version, version))
        else:
            game = self._load(game_id, version)
        if game and version is None and game is not cached:
            self._remember(game)
        return game

    def player(self, player_id: str) -> Player | None:
        return fold_player(None, self.entries(player_id))

    def entries(self, log_id: str, after: int = 0, until: int | None = None) -> list[Entry]:
        return cast("list[Entry]", list(self.events.get(log_id, gt=after, lte=until)))

    def versions_of(self, log_id: str, kind: type[Event]) -> list[int]:
        stored = self._recorder.select_events(log_id)
        return [each.originator_version for each in stored if each.topic == kind.type_name]

    def events_of_kinds(
        self, log_id: str, kinds: Collection[type[Event]], until: int
    ) -> list[Event]:
        names = {kind.type_name for kind in kinds}
        stored = self._recorder.select_events(log_id, lte=until) if names else ()
        return [read_entry(log_id, e.state.decode()).event for e in stored if e.topic in names]

    def games_with(self, kind: type[Event]) -> Iterator[str]:
        position = None
        while found := self._recorder.select_notifications(
            position, FOLLOWED_AT_ONCE, topics=[kind.type_name], inclusive_of_start=False
        ):
            yield from (str(each.originator_id) for each in found)
            position = found[-1].id

    def append(self, entries: Sequence[Entry], game: Game | None = None) -> None:
        with self._database.writing():
            self._database.note_events()
            self.events.put(cast("Sequence[Any]", entries))
            if game is None:
                return
            if game.version // SNAPSHOT_EVERY > (game.version - len(entries)) // SNAPSHOT_EVERY:
                assert self.snapshots is not None
                self.snapshots.put([cast("Any", Snapshot(game.id, game.version, game))])
            self._remember(game)

    def unread(self, follower: str, kinds: Collection[type[Event]]) -> Unread | None:
        notifications = self._recorder.select_notifications(
            self._recorder.max_tracking_id(follower), FOLLOWED_AT_ONCE, inclusive_of_start=False
        )
        if not notifications:
            return None
        names = {kind.type_name for kind in kinds}
        found = [each for each in notifications if each.topic in names]
        events = [(str(each.originator_id), each.originator_version) for each in found]
        return Unread(events, notifications[-1].id)

    def mark_read(self, follower: str, position: int) -> None:
        self._recorder.insert_tracking(Tracking(follower, position))

    def _load(self, game_id: str, version: int | None) -> Game | None:
        fold: Any = _fold_from_snapshot
        try:
            game: Game = self.repository.get(game_id, version=version, projector_func=fold)
        except AggregateNotFoundError:
            return None
        except DamagedSnapshot:
            return fold_game(None, self.entries(game_id, until=version))
        return game

    def _remember(self, game: Game) -> None:
        # A state that this transaction has a hand in may yet be rolled back.
        if self._database.has_uncommitted_events:
            self._database.after_commit(lambda: self._cache.put(game.id, game))
        else:
            self._cache.put(game.id, game)


def _fold_from_snapshot(game: Game | None, stored: Iterable[Snapshot | Entry]) -> Game | None:
    for each in stored:
        game = each.game if isinstance(each, Snapshot) else apply(game, each)
    return game
