"""Any moment of a game, hosted or read from a file, as one viewer may see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bottlepost.domain.language.prose import listed
from bottlepost.domain.language.refusals import Conflict, InvalidInput
from bottlepost.domain.records.audit import Record, SoundRecord, audit
from bottlepost.domain.rules.seats import ALL_SEEING, COLOURS, SPECTATOR, Viewer
from bottlepost.projections.scene import Scene
from bottlepost.projections.story import story
from bottlepost.services.play.queries import Caller, Queries
from bottlepost.services.play.replay import Replay, replay_entries
from bottlepost.services.store import ports

GAMES_KEPT = 16


@dataclass(frozen=True)
class Review:
    scene: Scene[Any]
    # The seats' scores at the start, and after each move.
    scores: Sequence[tuple[int, ...]]
    # What the latest move brought about.
    news: Sequence[str]
    # Whose view it is, or None where the viewer has no choice.
    eyes: str | None

    @property
    def last(self) -> int:
        return len(self.scores) - 1


def review_of(
    game: Replay, step: int | None, eyes: str | None, own: Viewer | None = None
) -> Review:
    """`eyes` is a colour, `spectator` or `all`. With `own`, there is no choice."""
    shown = game if step is None else game.until(step)
    viewer = own or _viewer(eyes or "all", len(game.names))
    if (scene := shown.scene(viewer)) is None:
        raise Conflict("The game has not started, so there is nothing to replay.")
    since = shown.frames[-2].events if len(shown.frames) > 1 else 0
    news = story(game.rules.kind, shown.events[since:], game.names, viewer)
    scores = [frame.position.scores for frame in game.frames if frame.position]
    return Review(scene, scores, news, None if own else eyes or "all")


@dataclass(kw_only=True)
class Reviews:
    log: ports.EventLog
    queries: Queries

    def __post_init__(self) -> None:
        # A slider asks for one game many times a second.
        self._replay = lru_cache(GAMES_KEPT)(self._replayed)
        self._audit = lru_cache(GAMES_KEPT)(self._audited)

    def review(self, game_id: str, caller: Caller, step: int | None, eyes: str | None) -> Review:
        game = self.queries.visible(game_id, caller)
        own = None if game.has_ended else game.viewer(caller.id)
        return review_of(self._replay(game.id, game.version), step, eyes, own)

    def audit(self, game_id: str, caller: Caller) -> SoundRecord:
        """Raises a Fault if the record is not sound."""
        return self._audit(self.queries.archive(game_id, caller).game.id)

    def _replayed(self, game_id: str, version: int) -> Replay:
        return replay_entries(self.log.entries(game_id, until=version))

    def _audited(self, game_id: str) -> SoundRecord:
        return audit(Record(game_id, list(enumerate(self.log.lines(game_id), 2))))


def _viewer(eyes: str, seats: int) -> Viewer:
    viewers = {"all": ALL_SEEING, "spectator": SPECTATOR}
    viewers |= {colour: Viewer(seat) for seat, colour in enumerate(COLOURS[:seats])}
    if eyes not in viewers:
        raise InvalidInput(f"The view is {listed(viewers, 'or')}.")
    return viewers[eyes]
