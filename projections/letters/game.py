"""The letter that tells a player where their game stands. It is made from their sight alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, tzinfo

from bottlepost.domain.clock.deadlines import spell_deadline
from bottlepost.domain.language.prose import counted, listed
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.protocol import AnyRules
from bottlepost.domain.table.table_events import Origin, Started
from bottlepost.projections.boards import seating
from bottlepost.projections.letters import assistance, timing
from bottlepost.projections.letters.letter import Kind, Letter, subject_of
from bottlepost.projections.presenter import presenter_for
from bottlepost.projections.sight import Sight
from bottlepost.projections.story import story

MOST_PARAGRAPHS_OF_NEWS = 40
HOW_TO_ANSWER = (
    "Reply with your move at the top. You may send several, one to a line, and those that must "
    'wait become your plan. You can also reply with "chat" and a remark, "help" or "rules".'
)
HINTS = 'For the move that the bot would make, reply with "hint".'
KEPT_BY_BOT = 'A bot keeps your seat. To take it back, reply with "return".'
REMATCH = 'To play again with the same table, reply with "rematch".'
WHAT_IF = 'To try it another way against bots, reply with "whatif" and a number of moves to keep.'


def game_letter(
    sight: Sight,
    events: Iterable[Event],
    notes: Sequence[str] = (),
    *,
    is_refusal: bool = False,
    zone: tzinfo = UTC,
) -> Letter:
    """`events` are those since the player's last letter."""
    events = list(events)
    news = story(sight.rules.kind, events, sight.names, sight.viewer)
    if len(news) > MOST_PARAGRAPHS_OF_NEWS:
        skipped = "Much has happened since your last letter. This is the end of it."
        news = [skipped, *news[-MOST_PARAGRAPHS_OF_NEWS:]]
    news += assistance.played_for(sight.viewer.seat, events)
    if setback := sight.agenda.setback:
        is_current = sight.is_asked and setback.prompt == sight.prompt
        news.append(setback.reason if is_current else f"At an earlier question: {setback.reason}")
    letter = Letter(
        kind=_kind(sight, is_refusal),
        subject=subject_of(sight.rules, sight.id),
        news=[*notes, *timing.reminder(sight), *news, *timing.state_of_table(sight, zone)],
        lines=assistance.agenda_lines(sight.agenda),
        scene=sight.scene,
        buttons=_table_buttons(sight),
        rules=sight.rules,
        game=sight.id,
        commitment=sight.commitment,
        receipt=sight.receipt,
    )
    if sight.has_ended:
        return _ended(letter, sight)
    if sight.scene is None:
        waiting = "The game starts when every seat is taken. We will write to you then."
        return replace(letter, question=[waiting], lines=[*seating(sight), *letter.lines])
    if any(isinstance(event, Started) for event in events):
        opening = [*notes, *what_if_note(sight.what_if), *letter.news[len(notes) :]]
        letter = replace(letter, news=opening, tips=assistance.introduction(sight.rules))
    if not sight.is_asked:
        return replace(letter, question=[_awaiting_others(sight)])
    presenter = presenter_for(sight.rules.kind)
    example, turn = presenter.example(sight.scene), "; ".join(presenter.whole_turn(sight.scene))
    whole_turn = turn if turn not in ("", example) else None
    return replace(
        letter,
        question=[presenter.question(sight.scene), *timing.own_deadline(sight, zone)],
        choices=presenter.choices(sight.scene),
        example=example,
        whole_turn=whole_turn,
        buttons=[*filter(None, [whole_turn]), *presenter.likely(sight.scene), *letter.buttons],
        tips=[*assistance.tips(sight.scene), *letter.tips],
        advice=[f"{HOW_TO_ANSWER} {HINTS}" if sight.hints else HOW_TO_ANSWER],
    )


def with_hint(letter: Letter, move: str) -> Letter:
    """The hint takes the example's place."""
    return replace(
        letter,
        news=[*letter.news, f'Your hint: the bot would send "{move}".'],
        example=move,
        whole_turn=None,
        buttons=list(dict.fromkeys([move, *(b for b in letter.buttons if b != letter.whole_turn)])),
    )


def what_if_note(origin: Origin | None) -> list[str]:
    if origin is None:
        return []
    taken_up = f"It takes up game {origin.game} after {counted(origin.step, 'move')}"
    return [f"This is a what-if, and is not rated. {taken_up}, with the same cards."]


def terms_of(
    rules: AnyRules,
    options: Mapping[str, str],
    deadline_seconds: int | None,
    *,
    public: bool,
    whispers: bool,
    hints: bool,
) -> list[str]:
    """What someone agrees to by sitting down. Every option is explained, set or not."""
    meanings = rules.options_type.meanings()
    if deadline_seconds is None:
        pace = "There is no deadline for moves."
    else:
        allowed = spell_deadline(deadline_seconds)
        pace = f"The deadline for each move is {allowed}, and a bot moves for those who miss it."
    watchers = "Anyone may watch." if public else "The game is private."
    explained = (f"This game has {key}={value}. {meanings[key]}" for key, value in options.items())
    talk = f"Players may {'chat and whisper' if whispers else 'chat, but not whisper'}."
    advice = "They may ask the bot for a hint." if hints else "There are no hints."
    return [f"{pace} {watchers} {talk} {advice}", *explained]


def terms_at(sight: Sight) -> list[str]:
    """Those of a table that has been opened."""
    return terms_of(
        sight.rules,
        sight.options,
        sight.deadline_seconds,
        public=sight.public,
        whispers=sight.whispers,
        hints=sight.hints,
    )


def _kind(sight: Sight, is_refusal: bool) -> Kind:
    if is_refusal:
        return "refusal"
    if sight.has_ended:
        return "result"
    return "turn" if sight.is_asked else "notice"


def _table_buttons(sight: Sight) -> list[str]:
    if sight.has_ended:
        return ["rematch"] if sight.scene else []
    if sight.viewer.seat is None:
        return ["return"]
    if sight.proposal and sight.viewer.seat not in sight.proposal.agreed:
        return [sight.proposal.motion, "continue"]
    return ["continue"] if sight.paused_until else []


def _awaiting_others(sight: Sight) -> str:
    waiting = f"The game is waiting for {listed(sight.names[seat] for seat in sight.waiting)}."
    if sight.viewer.seat is None:
        return f"{KEPT_BY_BOT} {waiting}"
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
        advice=[f"{REMATCH} {WHAT_IF}"],
    )
