"""Who may come in: on a club's server only members and their guests, and on any, none who is
blocked."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bottlepost.domain.language.refusals import Forbidden
from bottlepost.domain.player.player import Player
from bottlepost.services.store import ports
from bottlepost.services.values.addresses import without_tag

CLOSED = "This server is a club's. It is for members, and for those whom a member has invited."
BLOCKED = "The operator of this server has blocked you."


@dataclass(frozen=True, kw_only=True)
class AccessControl:
    directory: ports.Directory
    access_lists: ports.AccessLists
    # Addresses and domains. With none, the server is open.
    members: Collection[str]

    @property
    def is_closed(self) -> bool:
        return bool(self.members)

    def welcomes(self, who: str) -> bool:
        """Whether the player with this id, or the owner of this address, may start games."""
        if not self.is_closed:
            return True
        names = self._names_of(who)
        return self._has_member(names) or self.access_lists.has_guest(names)

    def require_welcome(self, who: str) -> None:
        if not self.welcomes(who):
            raise Forbidden(CLOSED)

    def require_open(self) -> None:
        if self.is_closed:
            raise Forbidden(
                f"{CLOSED} Sign in to its pages with your address, and make a token in Settings."
            )

    def check_invitations(self, host: str, invited: Iterable[str]) -> None:
        """Guests cannot bring guests, or the club would not stay closed for long."""
        is_guest = self.is_closed and not self._has_member(self._names_of(host))
        if is_guest and not all(map(self.welcomes, invited)):
            raise Forbidden("Only a member of the club may invite someone who is new to it.")

    def note_guests(self, host: str, invited: Iterable[str]) -> None:
        """A player is noted as such, and so stays a guest when their address changes."""
        if self.is_closed and self._has_member(self._names_of(host)):
            for who in invited:
                if not self.welcomes(who):
                    self.access_lists.add_guest(self.directory.owner_of(who) or who)

    def note_arrival(self, player: Player, address: str) -> None:
        if self.access_lists.has_guest([address]):
            self.access_lists.add_guest(player.id)

    def shuts_out(self, who: str) -> bool:
        """A mailbox's block covers its plus forms, except those of players who are not blocked."""
        player = self.directory.owner_of(who) if "@" in who else who
        return self.access_lists.has_block([player or without_tag(who)])

    def require_unblocked(self, who: str) -> None:
        if self.shuts_out(who):
            raise Forbidden(BLOCKED)

    def _names_of(self, who: str) -> set[str]:
        player = self.directory.owner_of(who) if "@" in who else who
        return {who, player, *self.directory.addresses_of(player)} if player else {who}

    def _has_member(self, names: Iterable[str]) -> bool:
        addresses = (each for each in names if "@" in each)
        return any(
            not {each, without_tag(each), each.rpartition("@")[2]}.isdisjoint(self.members)
            for each in addresses
        )
