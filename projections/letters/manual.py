"""The letters that explain the service: help, a game's rules, and the list of one's games."""

from collections.abc import Sequence

from bottlepost.domain.games import current_rules
from bottlepost.domain.prose import listed
from bottlepost.domain.rules import AnyRules
from bottlepost.projections.letters.letter import Letter
from bottlepost.projections.presenter import Choice
from bottlepost.projections.sight import Sight

SERVICE_COMMANDS = (
    Choice(
        "new GAME PLAYERS",
        'Starts a game with you in the first seat. A player is an address, a name or "bot". '
        "Options go on the same line, such as deadline=48h.",
    ),
    Choice("rules GAME", "Gets the rules."),
    Choice("board", "Gets your game's board again."),
    Choice("games", "Lists your games."),
    Choice("name NAME", "Changes what other players call you."),
    Choice("resign", "Leaves a game, once you have confirmed it. A bot takes over your seat."),
    Choice("address ADDRESS", "Moves your letters to a new address."),
    Choice("forget me", "Erases your addresses, once you have confirmed it."),
    Choice("stop", 'Ends all invitations and game letters, until you send "resume".'),
)


def help_letter(rules: AnyRules | None) -> Letter:
    how = (
        "Bottlepost plays board games by email. Put your commands at the top of a letter, one "
        'to a line or with ";" between. Capitals do not matter. To move, reply to the latest '
        "letter of your game."
    )
    if rules:
        moves = [Choice(form.usage, form.meaning) for form in rules.grammar.forms]
        choices = [*moves, *SERVICE_COMMANDS]
        return Letter("notice", "Bottlepost help", [how], choices=choices, rules=rules)
    games = [
        f'{each.title} ("{kind}"), for {each.seats[0]} to {each.seats[-1]} players. {each.summary}'
        for kind, each in current_rules().items()
    ]
    kind, first = next(iter(current_rules().items()))
    practice = " ".join(["new", kind, *["bot"] * (first.seats[0] - 1)])
    return Letter(
        "notice",
        "Bottlepost help",
        [how, *games],
        choices=SERVICE_COMMANDS,
        example=practice,
        buttons=[practice, f"rules {kind}"],
    )


def rules_letter(rules: AnyRules) -> Letter:
    return Letter("notice", f"The rules of {rules.title}", shows_rule_page=True, rules=rules)


def games_letter(sights: Sequence[Sight]) -> Letter:
    if not sights:
        return Letter("notice", "Your games", ['You have no games. Send "help" to start one.'])
    return Letter(
        "notice",
        "Your games",
        question=["Your latest games:"],
        lines=[_summary(sight) for sight in sights],
        choices=[Choice("board ID", "Gets that game's letter, to which you can reply.")],
        buttons=[f"board {sight.id}" for sight in sights if sight.is_asked],
    )


def _summary(sight: Sight) -> str:
    if sight.is_asked:
        state = "It is your move."
    elif sight.waiting:
        state = f"Waiting for {listed(sight.names[seat] for seat in sight.waiting)}."
    elif sight.scene and sight.scene.winners:
        state = f"Won by {listed(sight.names[seat] for seat in sight.scene.winners)}."
    else:
        state = "Abandoned." if sight.has_ended else "Not started: some seats are empty."
    return f"{sight.rules.title}, game {sight.id} ({', '.join(sight.names)}). {state}"
