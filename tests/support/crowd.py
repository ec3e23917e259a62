"""Many players at once, each in a game of their own against bots, sharing one mailbox."""

from contextlib import closing

from bottlepost.adapters.config.data_folder import DataFolder
from bottlepost.adapters.config.settings import Settings
from bottlepost.adapters.node.database import open_service
from bottlepost.services.values.table_request import TableRequest
from tests.support.mail_servers import Mailbox


def crowd_mailbox(servers):
    """It gets all mail for crowd.example. What is there already counts as read."""
    mailbox = Mailbox(servers, "crowd@test.example")
    for file in mailbox.arrivals():
        mailbox.take(file)
    return mailbox


def seat_crowd(folder, players, kind="bottle"):
    """Their first letters go out when a server starts on this folder."""
    with closing(open_service(Settings.model_construct(), DataFolder(folder))) as service:
        for number in range(players):
            player = service.players.admit(f"p{number}@crowd.example")
            service.seating.open(
                player, TableRequest(kind=kind, players=(player.name, "bot", "bot"))
            )
