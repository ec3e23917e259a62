"""Which game a command means."""

from bottlepost.domain.language.prose import listed
from bottlepost.domain.language.refusals import InvalidInput, NotFound, NotSeated
from bottlepost.domain.player.player import Player
from bottlepost.domain.table.game import Game
from bottlepost.services.accounts.players import Players
from bottlepost.services.mail.inbound.exchange import Exchange
from bottlepost.services.store.ports import Store
from bottlepost.services.store.repository import GameRepository


def game_meant(
    store: Store, ledger: GameRepository, players: Players, exchange: Exchange, game_id: str = ""
) -> tuple[Player, Game]:
    """The game that is named, or else that of the letter answered, or else the only one."""
    player = players.at(exchange.writer.address)
    meant = game_id.lower() or exchange.writer.game
    running = store.lobby.games_of(player.id, unfinished=True) if player and not meant else []
    if len(running) > 1:
        ids = listed(running, "or", most=5)
        raise InvalidInput(f"You have several games. Add the id of the one you mean: {ids}.")
    if not meant and not running:
        raise NotFound('You have no game under way. Send "help" to start one.')
    game = ledger.find(meant or running[0])
    seat = game.seat_of(player.id) if game and player else None
    if game is None or player is None or seat is None or not game.occupants[seat].is_taken:
        raise NotSeated("You have not taken a seat in that game.")
    return player, game
