"""Snapshots of games. They are disposable: any change to the domain's code outdates them all."""

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from types import GenericAlias
from typing import Any

from pydantic import TypeAdapter

from bottlepost.domain.rules.position import Position
from bottlepost.domain.table.game import Game

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class DamagedSnapshot(Exception):
    pass


@dataclass(frozen=True)
class Snapshot:
    originator_id: str
    originator_version: int
    state: bytes


@cache
def snapshot_topic() -> str:
    source = _source(resources.files("bottlepost.domain")) + Path(__file__).read_bytes()
    return f"snapshot:{hashlib.sha256(source).hexdigest()[:16]}"


def write_snapshot(game: Game) -> bytes:
    parts = [_dump(game)]
    if game.position:
        state = _adapter(game.rules.state_type).dump_json(game.position.state)
        parts += [_dump(game.position), state]
    return zlib.compress(b"\n".join(parts), level=1)


def read_snapshot(stored: bytes) -> Game:
    try:
        table, *play = zlib.decompress(stored).split(b"\n")
        game = Game(**_load(Game, table))
        if not play:
            return game
        state = _adapter(game.rules.state_type).validate_json(play[1])
        return replace(game, position=Position(game.rules, state, **_load(Position, play[0])))
    except (zlib.error, ValueError, TypeError, LookupError, AttributeError) as error:
        raise DamagedSnapshot from error


@cache
def _plain_fields(kind: Any) -> tuple[list[str], TypeAdapter[Any]]:
    """Those whose types do not depend on the kind of game."""
    plain = [each for each in fields(kind) if each.name not in ("position", "rules", "state")]
    together = GenericAlias(tuple, tuple(each.type for each in plain))
    return [each.name for each in plain], _adapter(together)


def _dump(value: Any) -> bytes:
    names, adapter = _plain_fields(value.__class__)
    return adapter.dump_json(tuple(getattr(value, name) for name in names))


def _load(kind: Any, dumped: bytes) -> dict[str, Any]:
    names, adapter = _plain_fields(kind)
    return dict(zip(names, adapter.validate_json(dumped), strict=True))


def _source(folder: Traversable) -> bytes:
    children = sorted(folder.iterdir(), key=lambda child: child.name)
    return b"".join(
        _source(child) if child.is_dir() else child.read_bytes()
        for child in children
        if child.is_dir() or child.name.endswith(".py")
    )
