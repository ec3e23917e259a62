"""Registering players, knowing them again, and renaming them."""

import hashlib
import secrets
from datetime import tzinfo
from itertools import count
from typing import cast, get_args

from bottlepost.domain.language.prose import listed
from bottlepost.domain.language.refusals import Conflict, Forbidden, InvalidInput, Unauthenticated
from bottlepost.domain.player import player as players
from bottlepost.domain.player.names import checked_name, name_from
from bottlepost.domain.player.player import Player
from bottlepost.domain.table import seating
from bottlepost.domain.table.change import Change
from bottlepost.services.accounts.access import BLOCKED, AccessControl
from bottlepost.services.accounts.time_zones import read_zone, zone_of
from bottlepost.services.store.ports import Clock, KeptToken, MailLevel, Store
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values.ids import new_id


class Players:
    def __init__(
        self, store: Store, ledger: GameRepository, access: AccessControl, clock: Clock
    ) -> None:
        self._store = store
        self._door = access
        self._directory = store.directory
        self._ledger = ledger
        self._clock = clock

    def register(self, name: str) -> tuple[Player, str]:
        """The player and their token, which is not kept and so cannot be shown again."""
        self._door.require_open()
        with self._store.transactions.writing():
            player = self._create(name)
            return player, self.new_token(player)

    def new_token(self, player: Player) -> str:
        token = f"bp_{secrets.token_urlsafe(32)}"
        self._directory.add_token(player.id, KeptToken(digest_of(token), token[-4:]))
        return token

    def authenticate(self, token: str) -> Player:
        holder = self._directory.holder_of(digest_of(token))
        if holder is None:
            raise Unauthenticated("That token is not one of ours. POST /v1/players gives one.")
        if holder.is_blocked:
            raise Forbidden(BLOCKED)
        return self.get(holder.player, holder.version)

    def get(self, player_id: str, version: int | None = None) -> Player:
        player = self._store.log.player(player_id, version)
        assert player is not None
        return player

    def named(self, name: str) -> Player | None:
        player_id = self._directory.named(name)
        return self.get(player_id) if player_id else None

    def can_be_reached(self, player: Player) -> bool:
        """False for one who has been forgotten or blocked."""
        is_known = self._directory.has_token(player.id) or bool(self.addresses_of(player))
        return is_known and not self._door.shuts_out(player.id)

    def at(self, address: str) -> Player | None:
        player_id = self._directory.owner_of(address)
        return self.get(player_id) if player_id else None

    def addresses_of(self, player: Player) -> list[str]:
        return self._directory.addresses_of(player.id)

    def admit(self, address: str) -> Player:
        """The player at an address whose owner has answered a letter, made if need be."""
        with self._store.transactions.writing():
            self._door.require_unblocked(address)
            player = self.at(address)
            if player is None:
                self._door.require_welcome(address)
                player = self._create(self._free_name(name_from(address)))
                self._directory.add_address(player.id, address, self._clock())
                self._door.note_arrival(player, address)
        return player

    def rename(self, player_id: str, typed: str) -> Player:
        with self._store.transactions.writing():
            player, name = self.get(player_id), self.available(typed, player_id)
            if name == player.name:
                return player
            self._store.log.append([players.rename(player, name, self._clock())])
            self._directory.set_name(player_id, name)
            # The old name is now free, so a table that kept it could come to hold it twice.
            for game_id in self._store.lobby.games_of(player_id, unfinished=True):
                change = Change(self._ledger.load(game_id), self._clock())
                if (seat := change.game.seat_of(player_id)) is not None:
                    seating.rename(change, seat, name)
                self._ledger.save(change)
            return self.get(player_id)

    def zone_of(self, player: Player) -> str:
        return self._directory.zone_of(player.id) or "UTC"

    def time_zone(self, player: Player) -> tzinfo:
        return zone_of(self._directory, player.id)

    def mail_level_of(self, player: Player) -> MailLevel:
        return self._directory.mail_level_of(player.id)

    def set_mail_level(self, player: Player, typed: str) -> None:
        if typed not in get_args(MailLevel):
            raise InvalidInput(f"The amount of mail is {listed(get_args(MailLevel), 'or')}.")
        self._directory.set_mail_level(player.id, cast("MailLevel", typed))

    def set_zone(self, player: Player, typed: str) -> str:
        zone = read_zone(typed)
        self._directory.set_zone(player.id, zone, is_chosen=True)
        return zone

    def available(self, typed: str, player_id: str | None = None) -> str:
        name = checked_name(typed)
        if self._directory.named(name) not in (None, player_id):
            raise Conflict(f'The name "{name}" is taken. Choose another.')
        return name

    def _create(self, typed: str) -> Player:
        # The prefix keeps players and games apart in the one log that they share.
        player_id, name = f"p-{new_id()}", self.available(typed)
        self._store.log.append([players.register(player_id, name, self._clock())])
        self._directory.set_name(player_id, name)
        return self.get(player_id)

    def _free_name(self, wanted: str) -> str:
        names = (wanted if number == 1 else f"{wanted}{number}" for number in count(1))
        return next(name for name in names if self._directory.named(name) is None)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
