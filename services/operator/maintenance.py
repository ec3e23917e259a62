"""Work on the whole store: rebuilding projections, auditing, and taking up a restored backup."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import structlog

from bottlepost.domain.records.audit import Record, audit
from bottlepost.domain.records.faults import Fault
from bottlepost.domain.table import operator
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.table_events import Opened
from bottlepost.projections import lobby, ratings
from bottlepost.services.notices.invitations import Invitations
from bottlepost.services.play.ratings import Ratings
from bottlepost.services.store.ports import Clock, Progress, Store, Unavailable
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values.signing import ERA

log = structlog.get_logger()

LISTED_BY, RATED_BY = "lobby:version", "ratings:version"
BAD_SNAPSHOT = 'Its events are sound, but a snapshot disagrees. Run "bottlepost rebuild".'


@dataclass(frozen=True)
class Rebuilt:
    games: int
    unreadable: list[str]


@dataclass(frozen=True)
class Maintenance:
    store: Store
    ledger: GameRepository
    ratings: Ratings
    invitations: Invitations
    clock: Clock

    def tidy(self) -> None:
        self.store.transactions.tidy()

    def rebuild_if_outdated(self) -> None:
        if self.store.memos.get(LISTED_BY) != lobby.VERSION:
            self.rebuild()
        elif self.store.memos.get(RATED_BY) != ratings.VERSION:
            self._rebuild_ratings()

    def rebuild(self, progress: Progress = lambda *_: None) -> Rebuilt:
        """Snapshots, the lobby and the ratings, while nodes go on serving. The post keeps its place
        in the log, so no letter goes out again."""
        game_ids, unreadable = self._all_games(), []
        for done, game_id in enumerate(game_ids, 1):
            try:
                self._rebuild_game(game_id)
            except Unavailable:
                raise
            except Exception:
                log.exception("game_not_rebuilt", game=game_id)
                unreadable.append(game_id)
            progress(done, len(game_ids))
        self._rebuild_ratings()
        self.store.memos.put({LISTED_BY: lobby.VERSION})
        return Rebuilt(len(game_ids) - len(unreadable), unreadable)

    def audit(self, progress: Progress = lambda *_: None) -> Iterator[tuple[str, str | None]]:
        """Each game, running ones too, with what is wrong in it."""
        game_ids = self._all_games()
        for done, game_id in enumerate(game_ids, 1):
            yield game_id, self._fault_in(game_id)
            progress(done, len(game_ids))

    def note_restore(self, backup_at: datetime) -> int:
        """Void every reply code, and tell the tables. Gives how many there are."""
        told, skip = 0, secrets.choice(operator.PROMPTS_SKIPPED)
        with self.store.transactions.writing():
            self.store.memos.put({ERA: secrets.token_hex(8)})
            self.invitations.send_again()
            for game_id in self.store.lobby.games(unfinished=True):
                try:
                    with self.store.transactions.writing():
                        change = Change(self.ledger.load(game_id), self.clock())
                        operator.note_restore(change, backup_at, skip)
                        self.ledger.save(change)
                    told += 1
                except Unavailable:
                    raise
                except Exception:
                    log.exception("table_not_told", game=game_id)
        return told

    def _all_games(self) -> list[str]:
        logged = [game_id for _, game_id in self.store.log.games_with(Opened)]
        return list(dict.fromkeys([*logged, *self.store.lobby.games()]))

    def _rebuild_game(self, game_id: str) -> None:
        self.store.log.refold(game_id)
        with self.store.transactions.writing():
            if game := self.ledger.find(game_id):
                self.store.lobby.put(lobby.listing_of(game))
            else:
                self.store.lobby.drop(game_id)

    def _rebuild_ratings(self) -> None:
        self.ratings.rebuild()
        self.store.memos.put({RATED_BY: ratings.VERSION})

    def _fault_in(self, game_id: str) -> str | None:
        lines = list(enumerate(self.store.log.lines(game_id), 2))
        try:
            game = audit(Record(game_id, lines), may_be_running=True).game
        except Fault as fault:
            return fault.message
        try:
            agrees = self.ledger.find(game_id, game.version) == game
        except Unavailable:
            raise
        except Exception:
            agrees = False
        return None if agrees else BAD_SNAPSHOT
