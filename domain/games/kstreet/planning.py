"""A turn is two kinds of move, and only the card may be forced in secret."""

from bottlepost.domain.games.kstreet.moves import Found, Lay, Move
from bottlepost.domain.games.kstreet.spelling import GRAMMAR
from bottlepost.domain.games.kstreet.view import KStreetBoard
from bottlepost.domain.rules.planning import FORCED, Planning


class KStreetPlanning(Planning[Move, KStreetBoard]):
    grammar = GRAMMAR
    routine = frozenset({"call"})
    forms = (FORCED,)

    def kind_of(self, move: Move) -> str:
        return "card" if isinstance(move, Lay | Found) else "call"

    def hides_choices(self, public: KStreetBoard) -> bool:
        assert public.turn is not None
        # Playing a last card shows the whole hand anyway.
        return public.must_play and public.seats[public.turn].cards > 1
