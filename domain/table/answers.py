"""Reading a seat's own words against the game as it stands."""

from collections.abc import Sequence

from bottlepost.domain.answers.said import Line
from bottlepost.domain.answers.situation import Situation
from bottlepost.domain.answers.understanding import understand
from bottlepost.domain.language.prose import did_you_mean, listed, quoted
from bottlepost.domain.language.refusals import AmbiguousMove, Refusal, UnreadableMove
from bottlepost.domain.rules.instructions import read_line
from bottlepost.domain.rules.seats import Seat
from bottlepost.domain.table.game import Game

# In characters. A request is no letter, so this is far less than a letter may have.
LONGEST_PROSE = 300


def situation_of(game: Game, seat: Seat, prompt: int | None) -> Situation:
    """`prompt` is the question that the words answer. None if their writer was asked nothing."""
    if game.position is None or game.has_ended or not game.occupants[seat].has_person:
        return Situation(game.rules, game.names)
    legal = game.position.legal(seat) if prompt == game.prompt_of(seat) else ()
    return Situation(game.rules, game.names, seat, game.view_of(seat), legal)


def spelled(parts: Sequence[str], game: Game, seat: Seat, prompt: int | None) -> Sequence[str]:
    """The moves that were sent over HTTP or typed on a page, as the grammar has them.

    Canonical spelling is taken as it is, since a program may be planning ahead with it.
    """
    lines = [_line(part, game) for part in parts]
    prose = sum(len(line.text) for line in lines if not line.spelled)
    if (
        prose > LONGEST_PROSE
        or all(map(_is_canonical, lines))
        or not (situation := situation_of(game, seat, prompt)).legal
    ):
        return parts
    meant = understand(lines, situation)
    if fault := meant.fault:
        raise type(fault)(fault.message, meant.offers or fault.suggestions)
    if meant.offers:
        kind = UnreadableMove if any(line.fault for line in lines) else AmbiguousMove
        unsure = f"We are not sure what you mean by {listed(map(quoted, meant.lines), most=3)}."
        raise kind(unsure + did_you_mean(meant.offers), meant.offers)
    return meant.moves or parts


def _is_canonical(line: Line) -> bool:
    is_loose = any(option.loosely for each in line.spelled for option in each.options)
    return not is_loose and " then ".join(map(str, line.spelled)) == line.text


def _line(text: str, game: Game) -> Line:
    try:
        return Line(text, read_line(game.rules.grammar, text, game.names))
    except Refusal as refusal:
        return Line(text, fault=refusal)
