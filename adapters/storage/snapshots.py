"""Snapshots of games. They are disposable: any change to the domain's code discards them all."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import TypeAdapter

from bottlepost.domain.game import Game
from bottlepost.domain.position import Position

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class DamagedSnapshot(Exception):
    pass


@dataclass(frozen=True)
class Snapshot:
    originator_id: str
    originator_version: int
    game: Game


@cache
def snapshot_topic() -> str:
    return f"snapshot:{hashlib.sha256(_source(resources.files('bottlepost.domain'))).hexdigest()}"


def write_snapshot(game: Game) -> bytes:
    table = _dump(game, skip={"position"})
    if game.position is None:
        return json.dumps([table, None, None]).encode()
    state = _adapter(game.rules.state_type).dump_json(game.position.state).decode()
    return json.dumps([table, _dump(game.position, skip={"rules", "state"}), state]).encode()


def read_snapshot(stored: bytes) -> Game:
    try:
        return _read(stored)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise DamagedSnapshot from error


def _read(stored: bytes) -> Game:
    table, position, state = json.loads(stored)
    game = Game(**_load(Game, table))
    if position is None:
        return game
    state = _adapter(game.rules.state_type).validate_json(state)
    return replace(game, position=Position(game.rules, state, **_load(Position, position)))


def _dump(value: Game | Position, skip: set[str]) -> dict[str, str]:
    return {
        field.name: _adapter(field.type).dump_json(getattr(value, field.name)).decode()
        for field in fields(value)
        if field.name not in skip
    }


def _load(kind: type[Game | Position], dumped: dict[str, str]) -> dict[str, Any]:
    types = {field.name: field.type for field in fields(kind)}
    return {name: _adapter(types[name]).validate_json(text) for name, text in dumped.items()}


def _source(folder: Traversable) -> bytes:
    children = sorted(folder.iterdir(), key=lambda child: child.name)
    return b"".join(
        _source(child) if child.is_dir() else child.read_bytes()
        for child in children
        if child.is_dir() or child.name.endswith(".py")
    )
