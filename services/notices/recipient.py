"""Where a player's letters go."""

from bottlepost.services.store import ports


def postal_address(directory: ports.Directory, player: str) -> str | None:
    """The player's first address that has not bounced, even if they stopped its letters."""
    addresses = directory.addresses_of(player)
    return next((each for each in addresses if directory.pause_of(each) != "bounced"), None)
