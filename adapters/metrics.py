"""What `/metrics` reports. No label holds anything that a user chose."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest

from bottlepost.services.application import Bottlepost

STATUSES = ("open", "playing", "finished", "abandoned")


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self.requests = Histogram(
            "bottlepost_http_request_seconds",
            "Time until a response began.",
            ["method", "route", "status"],
            registry=registry,
        )
        self.letters_in = Counter(
            "bottlepost_letters_received", "Letters received.", ["handling"], registry=registry
        )
        self.letters_out = Counter(
            "bottlepost_letter_attempts", "Attempts to send.", ["outcome"], registry=registry
        )
        self.mailbox_connected = Gauge(
            "bottlepost_mailbox_connected", "1 while the IMAP mailbox is open.", registry=registry
        )
        self._games = Gauge("bottlepost_games", "Games.", ["status"], registry=registry)
        self._outbox = Gauge("bottlepost_outbox_waiting", "Letters to send.", registry=registry)

    def report(self, service: Bottlepost) -> bytes:
        games = service.games_by_status()
        for status in STATUSES:
            self._games.labels(status).set(games.get(status, 0))
        self._outbox.set(service.letters_waiting())
        return generate_latest(self._registry)
