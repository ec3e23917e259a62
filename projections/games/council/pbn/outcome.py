"""How a board came out by our rules, and where its tags say otherwise."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bottlepost.domain.games.council.kingdoms import VOTES_IN_YEAR
from bottlepost.domain.games.council.state import State
from bottlepost.domain.language.prose import quoted
from bottlepost.domain.records.faults import Fault
from bottlepost.projections.games.council.pbn import terms
from bottlepost.projections.games.council.pbn.syntax import Board, Tag

_FIGURE = re.compile(r"\^?\s*(?:(NS|EW)\s*)?([+-]?[0-9]{1,5})(?:\s+(?:NS|EW)\s*[+-]?[0-9]+)?")
# A result that is counted from the contract: +1, -2 or =.
_RELATIVE = re.compile(r"[-+=]")


def facts(state: State) -> dict[str, str | int | None]:
    """`tricks` and `score` are those of the declarer's side. What is not settled is None."""
    declarer, year = state.deal.declarer, state.past[-1] if state.past else None
    score = None
    if year:
        side = (declarer or 0) % 2
        score = year.points[side] - year.points[1 - side]
    return {
        "contract": None if state.phase == "auction" else terms.spell_contract(state.deal.promise),
        "declarer": None if declarer is None else terms.PLACES[declarer],
        "tricks": year.won if year and declarer is not None else None,
        "score": score,
    }


def tricks_in(board: Board, state: State) -> int | None:
    """What the Result tag gives to the side of our declarer."""
    result, declarer, promise = board.known("result"), state.deal.declarer, state.deal.promise
    if result is None or declarer is None or promise is None:
        return None
    is_relative = bool(_RELATIVE.search(result.value))
    figure = _figure(board, replace(result, value=result.value.replace("=", "+0")), declarer)
    if figure is None:
        return None
    number, is_ours = figure
    if is_relative and not is_ours:
        return None
    tricks = promise.votes + number if is_relative else number
    if not 0 <= tricks <= VOTES_IN_YEAR:
        return None
    return tricks if is_ours else VOTES_IN_YEAR - tricks


def contradictions(board: Board, state: State) -> Iterator[Fault]:
    ours, declarer = facts(state), state.deal.declarer
    said: dict[str, str | int | None] = {}
    if tag := board.known("contract"):
        said["contract"] = terms.contract_in(tag)
    if declarer is not None:
        if tag := board.known("declarer"):
            said["declarer"] = tag.value.removeprefix("^").upper()[:1]
        if tag := board.known("result"):
            said["tricks"] = tricks_in(board, state)
            if said["tricks"] is None:
                yield Fault(tag.line, f"Result {quoted(tag.value)} is not a number of tricks.")
    if figure := _figure(board, board.known("score"), declarer or 0):
        said["score"] = figure[0] if figure[1] else -figure[0]
    for fact, value in said.items():
        if None not in (value, ours[fact]) and value != ours[fact]:
            tag = board.tags["result" if fact == "tricks" else fact]
            whose = " for the declarer" if fact in ("tricks", "score") else ""
            given = f"the play gives {ours[fact]}{whose}"
            yield Fault(tag.line, f"{tag.name.title()} says {quoted(tag.value)}, but {given}.")


def _figure(board: Board, tag: Tag | None, declarer: int) -> tuple[int, bool] | None:
    """A tag's number, and whether it is that of our declarer's side.

    With no side named, it is that of whoever the Declarer tag names.
    """
    match = _FIGURE.fullmatch(tag.value.upper()) if tag else None
    if match is None:
        return None
    named = board.known("declarer")
    side = match[1] or (named.value.removeprefix("^").upper() if named else "")
    return int(match[2]), side[:1] not in list("NS" if declarer % 2 else "EW")
