"""Writing a game of four as PBN: a board for each deal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bottlepost.domain.games.council import events
from bottlepost.domain.games.council.options import CouncilOptions
from bottlepost.domain.games.council.places import PLACE_NAMES
from bottlepost.domain.games.council.records import CouncilPromise
from bottlepost.domain.records.sheet import Annotations
from bottlepost.domain.rules.cards import Card
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.seats import Seat
from bottlepost.projections.games.council.pbn import terms
from bottlepost.projections.games.council.wording import clockwise_from, in_bridge

HEADING = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"


@dataclass
class _Deal:
    year: events.YearBegan
    hands: dict[Seat, tuple[Card, ...]]
    calls: list[str] = field(default_factory=list)
    won: events.AuctionWon | None = None
    plays: list[events.CardPlayed] = field(default_factory=list)
    scored: events.YearScored | None = None
    is_passed_out: bool = False

    def place(self, seat: Seat) -> str:
        return terms.PLACES[self.year.places.index(seat)]


def write_boards(
    noted: Annotations, names: Sequence[str], options: CouncilOptions, happened: Sequence[Event]
) -> str:
    boards = (
        "".join(f"{line}\n" for line in _lines(deal, number, noted, names, options))
        for number, deal in enumerate(_deals(happened), 1)
    )
    return "\n".join(boards)


def _deals(happened: Sequence[Event]) -> list[_Deal]:
    deals: list[_Deal] = []
    hands: dict[Seat, tuple[Card, ...]] = {}
    for event in happened:
        match event:
            case events.YearBegan():
                year = event
            case events.HandDealt(seat, cards):
                hands[seat] = cards
            case events.AuctionOpened():
                deals.append(_Deal(year, dict(hands)))
            case events.Passed():
                deals[-1].calls.append("Pass")
            case events.BidMade(_, votes, kingdom):
                deals[-1].calls.append(in_bridge(CouncilPromise(votes, kingdom)))
            case events.Doubled():
                deals[-1].calls.append("X")
            case events.Redoubled():
                deals[-1].calls.append("XX")
            case events.DealPassedOut() | events.YearPassedOut():
                deals[-1].is_passed_out = True
            case events.AuctionWon():
                deals[-1].won = event
            case events.CardPlayed():
                deals[-1].plays.append(event)
            case events.YearScored():
                deals[-1].scored = event
    return deals


def _lines(
    deal: _Deal, number: int, noted: Annotations, names: Sequence[str], options: CouncilOptions
) -> Iterator[str]:
    places, won, scored = deal.year.places, deal.won, deal.scored
    seated = dict(zip(PLACE_NAMES, places, strict=True))
    dealer = deal.place(deal.year.starter)
    hands = [deal.hands[seat] for seat in clockwise_from(deal.year.starter, places)]
    # The standard's fifteen tags, in its order.
    tags = {
        "Event": noted.title,
        "Site": "?",
        "Date": "????.??.??",
        "Board": str(number),
        **{place: names[seated[place]] for place in ("West", "North", "East", "South")},
        "Dealer": dealer,
        "Vulnerable": terms.VULNERABLE[options.vulnerable or "none"],
        "Deal": f"{dealer}:{' '.join(map(terms.spell_hand, hands))}",
        "Scoring": "?",
        "Declarer": deal.place(won.seat) if won else "",
        "Contract": terms.spell_contract(won.promise) if won else "Pass" * deal.is_passed_out,
        "Result": str(scored.won) if scored else "",
    }
    tags |= noted.labels
    if not (options.contract or deal.is_passed_out):
        tags[terms.OWN_RULES_TAG] = terms.OWN_RULES
    if scored and options.contract:
        tags["Score"] = f"NS {scored.points[places[0]] - scored.points[places[1]]}"
    yield from (_tag(name, value) for name, value in tags.items())
    if deal.calls:
        yield _tag("Auction", dealer)
        yield from _in_fours(deal.calls)
        yield from [] if won or deal.is_passed_out else ["*"]
    if won and deal.plays:
        yield _tag("Play", deal.place(won.leader))
        yield from _in_fours(_by_place(deal.plays, clockwise_from(won.leader, places)))
        yield from ["*"] if len(deal.plays) < sum(map(len, deal.hands.values())) else []


def _by_place(plays: Sequence[events.CardPlayed], columns: Sequence[Seat]) -> list[str]:
    """Each trick is listed from the opening leader's place, whoever led it."""
    words = []
    for start in range(0, len(plays), len(columns)):
        trick = {play.seat: play.card for play in plays[start : start + len(columns)]}
        words += [terms.spell_card(trick[seat]) if seat in trick else "-" for seat in columns]
    return words


def _in_fours(words: Sequence[str]) -> list[str]:
    return [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)]


def _tag(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'
