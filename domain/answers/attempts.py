"""Telling a move, or an attempt at one, from prose that begins as a move does."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from bottlepost.domain.language.clauses import clauses_in
from bottlepost.domain.language.english import Role
from bottlepost.domain.language.phrases import Context
from bottlepost.domain.language.refusals import Refusal
from bottlepost.domain.language.words import words_of
from bottlepost.domain.rules.instructions import alternatives_in, read_line
from bottlepost.domain.rules.protocol import AnyRules

# After a verb, a word of the game tells only if it comes as soon as this.
TELLING_WORDS = 4
_SMALL_TALK = ("it", "me", "you", "well")


def resembles(
    rules: AnyRules, line: str, players: Sequence[str] = (), *, bare: bool = True
) -> bool:
    """Without `bare`, it needs a verb."""
    grammar, (first, *others) = rules.grammar, alternatives_in(line)
    if grammar.knows(line, players):
        return bare or bool(grammar.verb_of(line))
    if others and grammar.knows(first, players) and (bare or grammar.verb_of(first)):
        with suppress(Refusal):
            return bool(read_line(grammar, line, players))
    if (begun := grammar.form_begun(line)) is None:
        return False
    (form, rest), has_verb = begun, bool(grammar.verb_of(line))
    if not rest:
        # Alone, "Finn" is a signature: "find" would have come with a land.
        return has_verb or not form.takes_arguments
    # "back Bob" names a player, and "Pass it on to Bob" only speaks of one.
    lexicon, names = rules.phrasebook.lexicon, {name.casefold() for name in players} & {rest[0]}
    context = Context(lexicon, lexicon.meanings, dict.fromkeys(names, frozenset({"player"})))
    # As typed, since "AS" is a card and "as" is not.
    typed = (
        word for word in line.split() if not set(rest[:TELLING_WORDS]).isdisjoint(words_of(word))
    )
    clauses = clauses_in(" ".join(islice(typed, TELLING_WORDS)), context)
    if any(not mention.is_guess for clause in clauses for mention in clause.mentions):
        return not any(Role.DOUBT in clause.roles for clause in clauses)
    # "friends atlantis" is an attempt, and "Found it" and "Back soon" are not.
    is_small_talk = rest[0] in _SMALL_TALK or any(Role.DOUBT in clause.roles for clause in clauses)
    return has_verb and form.takes_arguments and len(rest) == 1 and not is_small_talk
