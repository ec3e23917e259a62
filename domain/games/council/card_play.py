"""A simple card player: it draws ascendant leaders, cashes winners, and wins votes cheaply."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from bottlepost.domain.cards import Card
from bottlepost.domain.games.council.kingdoms import (
    Ascendant,
    arranged,
    kingdom_of,
    leaders,
    of_kingdom,
    strength,
    winning_card,
)
from bottlepost.domain.games.council.places import left_of, opponents_of, team_of
from bottlepost.domain.games.council.view import CouncilBoard
from bottlepost.domain.seats import Seat


def choose_card(board: CouncilBoard, cards: Sequence[Card]) -> Card:
    return _follow(board, cards) if board.vote else _lead(board, cards)


def sure_votes(board: CouncilBoard) -> int:
    """Unfinished votes that the declarer's side wins however anyone plays. It may win more."""
    assert board.declarer is not None
    assert board.turn is not None
    ascendant, team = _ascendant(board), team_of(board.places, board.declarer)
    if board.turn in team and not board.vote:
        hand = board.seats[board.turn].hand or ()
        # Partner's cards count as well: by winning a vote it could be left to lead a loser.
        others = _held_by(board, (seat for seat in board.places if seat != board.turn))
        is_drawn = len(of_kingdom(hand, ascendant)) >= len(of_kingdom(others, ascendant))
        if is_drawn and all(_is_top(card, others) for card in hand):
            return len(hand)
    rivals = _held_by(board, opponents_of(board.places, board.declarer))
    held = (arranged(of_kingdom(board.seats[seat].hand or (), ascendant)) for seat in team)
    rivals |= {play.card for play in board.vote}
    return max(len(list(takewhile(lambda card: _is_top(card, rivals), each))) for each in held)


def _lead(board: CouncilBoard, cards: Sequence[Card]) -> Card:
    assert board.turn is not None
    ascendant, rivals = _ascendant(board), _rivals(board)
    against = _held_by(board, rivals)
    own = of_kingdom(cards, ascendant)
    is_promising = board.declarer not in rivals
    if is_promising and own and of_kingdom(against, ascendant):
        top = max(own, key=strength)
        if _is_top(top, against):
            return top
        if len(own) > 2:
            return min(own, key=strength)
    plain = [card for card in cards if card not in own] or cards
    safe = [card for card in plain if not _may_be_beaten(board, [card], card, rivals)]
    longest = max(safe or plain, key=lambda card: len(of_kingdom(cards, kingdom_of(card))))
    if safe:
        return longest
    return min(of_kingdom(cards, kingdom_of(longest)), key=strength)


def _follow(board: CouncilBoard, cards: Sequence[Card]) -> Card:
    assert board.turn is not None
    ascendant, rivals = _ascendant(board), _rivals(board)
    vote = [play.card for play in board.vote]
    later = [left_of(board.places, board.turn, n) for n in range(1, len(board.places) - len(vote))]
    later_rivals = [seat for seat in later if seat in rivals]
    cheapest = sorted(cards, key=lambda card: (kingdom_of(card) == ascendant, strength(card)))
    best = winning_card(vote, ascendant)
    is_ours = board.vote[vote.index(best)].seat not in rivals
    if is_ours and not _may_be_beaten(board, vote, best, later_rivals):
        return cheapest[0]
    winners = [card for card in cheapest if winning_card([*vote, card], ascendant) == card]
    for card in winners:
        if not _may_be_beaten(board, [*vote, card], card, later_rivals):
            return card
    # While a friend has still to play, high cards can wait.
    if not winners or later != later_rivals or (is_ours and strength(best) >= strength("JS")):
        return cheapest[0]
    return winners[-1] if kingdom_of(winners[0]) == kingdom_of(vote[0]) else winners[0]


def _may_be_beaten(
    board: CouncilBoard, vote: Sequence[Card], card: Card, rivals: Iterable[Seat]
) -> bool:
    """A hidden hand is taken to follow the kingdom led, unless it is known to have none."""
    for rival in rivals:
        held = _held_by(board, [rival])
        for answer in of_kingdom(held, kingdom_of(vote[0])) or held:
            if winning_card([*vote, answer], _ascendant(board)) != card:
                return True
    return False


def _held_by(board: CouncilBoard, seats: Iterable[Seat]) -> set[Card]:
    """The cards that these seats hold, or for all that the viewer knows may hold."""
    votes = [*(vote.plays for vote in board.votes), board.vote]
    seen = {play.card for plays in votes for play in plays}
    seen |= {card for seat in board.seats for card in seat.hand or ()}
    held: set[Card] = set()
    for seat in seats:
        if (hand := board.seats[seat].hand) is not None:
            held |= set(hand)
            continue
        lacking = {
            kingdom_of(plays[0].card)
            for plays in votes
            for play in plays
            if play.seat == seat and kingdom_of(play.card) != kingdom_of(plays[0].card)
        }
        held |= set(leaders(set(board.terms.kingdoms) - lacking)) - seen
    return held


def _is_top(card: Card, others: Iterable[Card]) -> bool:
    return all(strength(other) < strength(card) for other in of_kingdom(others, kingdom_of(card)))


def _rivals(board: CouncilBoard) -> tuple[Seat, ...]:
    assert board.declarer is not None
    promising = team_of(board.places, board.declarer)
    return opponents_of(board.places, board.declarer) if board.turn in promising else promising


def _ascendant(board: CouncilBoard) -> Ascendant:
    assert board.promise is not None
    return board.promise.kingdom
