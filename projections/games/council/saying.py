"""Moves as a person would say them."""

from bottlepost.domain.games.council import moves
from bottlepost.domain.games.council.kingdoms import title_of
from bottlepost.domain.games.council.records import CouncilPromise
from bottlepost.domain.games.council.view import CouncilBoard
from bottlepost.domain.language.prose import counted
from bottlepost.projections.games.council.wording import in_bridge, promised
from bottlepost.projections.scene import Scene

PLAIN: dict[moves.Move, str] = {
    moves.Pass(): "Make no bid",
    moves.Double(): "Double their bid",
    moves.Redouble(): "Redouble your side's bid",
    moves.Accept(): "Accept the claim",
    moves.Reject(): "Reject the claim",
}


def say(move: moves.Move, scene: Scene[CouncilBoard]) -> str:
    board = scene.view
    match move:
        case moves.Bid(votes, kingdom):
            promise = CouncilPromise(votes, kingdom, "undoubled")
            level = f" ({in_bridge(promise)} in bridge)" if votes > moves.BOOK else ""
            return f"Promise {promised(promise)}{level}"
        case moves.Play(card):
            partner = board.open_hand if board.declarer == board.seat else None
            is_partners = partner is not None and card in (board.seats[partner].hand or ())
            return f"Play the {title_of(card)}{' from the open hand' * is_partners}"
        case moves.Claim(votes):
            return f"Claim {counted(votes, 'vote')} in all"
    return PLAIN[move]
