"""Where a player's letters go."""

from bottlepost.services.store import ports


def postal_address(directory: ports.Directory, player: str) -> str | None:
    """Their first address that has not bounced. One that they stopped still counts."""
    addresses = directory.addresses_of(player)
    return next((each for each in addresses if directory.pause_of(each) != "bounced"), None)
