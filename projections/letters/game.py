"""The letter that tells a player where their game stands. It is made from their sight alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from bottlepost.domain.deadlines import spell_deadline
from bottlepost.domain.events import Event
from bottlepost.domain.prose import listed
from bottlepost.domain.rules import AnyRules
from bottlepost.projections.boards import seating
from bottlepost.projections.letters.letter import Kind, Letter, subject_of
from bottlepost.projections.presenter import presenter_for
from bottlepost.projections.sight import Sight
from bottlepost.projections.story import story

MOST_PARAGRAPHS_OF_NEWS = 40
HOW_TO_ANSWER = (
    "Reply with your move at the top. You may send several, one to a line. You can also reply "
    'with "help" or "rules".'
)


def game_letter(
    sight: Sight, events: Iterable[Event], notes: Sequence[str] = (), *, is_refusal: bool = False
) -> Letter:
    """`events` are those since the player's last letter."""
    news = story(sight.rules.kind, events, sight.names, sight.viewer)
    if len(news) > MOST_PARAGRAPHS_OF_NEWS:
        skipped = "Much has happened since your last letter. This is the end of it."
        news = [skipped, *news[-MOST_PARAGRAPHS_OF_NEWS:]]
    letter = Letter(
        kind=_kind(sight, is_refusal),
        subject=subject_of(sight.rules, sight.id),
        news=[*notes, *news],
        scene=sight.scene,
        rules=sight.rules,
        game=sight.id,
        commitment=sight.commitment,
        receipt=sight.receipt,
    )
    if sight.has_ended:
        return _ended(letter, sight)
    if sight.scene is None:
        waiting = "The game starts when every seat is taken. We will write to you then."
        return replace(letter, question=[waiting], lines=seating(sight))
    if not sight.is_asked:
        return replace(letter, question=[_awaiting_others(sight)])
    presenter = presenter_for(sight.rules.kind)
    return replace(
        letter,
        question=[presenter.question(sight.scene), *_deadline(sight.due_at)],
        choices=presenter.choices(sight.scene),
        example=presenter.example(sight.scene),
        buttons=presenter.likely(sight.scene),
        advice=[HOW_TO_ANSWER],
    )


def terms_of(
    rules: AnyRules, options: Mapping[str, str], deadline_seconds: int | None, *, public: bool
) -> list[str]:
    """What someone agrees to by sitting down. Every option is explained, set or not."""
    meanings = rules.options_type.meanings()
    if deadline_seconds is None:
        pace = "There is no deadline for moves."
    else:
        pace = f"The deadline for each move is {spell_deadline(deadline_seconds)}."
    watchers = "Anyone may watch." if public else "The game is private."
    explained = (f"This game has {key}={value}. {meanings[key]}" for key, value in options.items())
    return [f"{pace} {watchers}", *explained]


def _kind(sight: Sight, is_refusal: bool) -> Kind:
    if is_refusal:
        return "refusal"
    if sight.has_ended:
        return "result"
    return "turn" if sight.is_asked else "notice"


def _deadline(due_at: datetime | None) -> list[str]:
    if due_at is None:
        return []
    return [f"Please answer by {due_at:%A} {due_at.day} {due_at:%B %Y, %H:%M} UTC."]


def _awaiting_others(sight: Sight) -> str:
    waiting = f"The game is waiting for {listed(sight.names[seat] for seat in sight.waiting)}."
    if sight.viewer.seat is None:
        return waiting
    sealed = sight.scene and sight.scene.sealed_answer
    answer = f'Your sealed answer is "{sealed}". ' if sealed else ""
    return f"{answer}{waiting} We will write when it needs you."


def _ended(letter: Letter, sight: Sight) -> Letter:
    if sight.scene is None:
        return replace(letter, question=["The game will not be played."])
    scene, spell = sight.scene, presenter_for(sight.rules.kind).score
    # A tie-break may have put the winner ahead of an equal score.
    seats = sorted(
        range(len(scene.names)), key=lambda s: (s not in scene.winners, -scene.scores[s])
    )
    ranking = [(scene.scores[seat], scene.names[seat]) for seat in seats]
    return replace(
        letter,
        question=["The final scores:" if sight.status == "finished" else "The scores were:"],
        lines=[f"{name}: {spell(score)}" for score, name in ranking],
    )
