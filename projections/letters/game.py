"""The letter that tells a player where their game stands. It is made from their view alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, tzinfo

from bottlepost.domain.clock.deadlines import spell_deadline
from bottlepost.domain.language.prose import counted, listed
from bottlepost.domain.rules.events import Event
from bottlepost.domain.rules.protocol import AnyRules
from bottlepost.domain.table.table_events import Origin, Started
from bottlepost.projections.boards import seating
from bottlepost.projections.game_view import GameView
from bottlepost.projections.letters import assistance, timing
from bottlepost.projections.letters.letter import Kind, Letter, subject_of
from bottlepost.projections.presenter import presenter_for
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
    view: GameView,
    events: Iterable[Event],
    notes: Sequence[str] = (),
    *,
    is_refusal: bool = False,
    zone: tzinfo = UTC,
) -> Letter:
    """`events` are those since the player's last letter."""
    events = list(events)
    news = story(view.rules.kind, events, view.names, view.viewer)
    if len(news) > MOST_PARAGRAPHS_OF_NEWS:
        skipped = "Much has happened since your last letter. This is the end of it."
        news = [skipped, *news[-MOST_PARAGRAPHS_OF_NEWS:]]
    news += assistance.played_for(view.viewer.seat, events)
    if setback := view.plans.setback:
        is_current = view.is_asked and setback.prompt == view.prompt
        news.append(setback.reason if is_current else f"At an earlier question: {setback.reason}")
    letter = Letter(
        kind=_kind(view, is_refusal),
        subject=subject_of(view.rules, view.id),
        news=[*notes, *timing.reminder(view), *news, *timing.state_of_table(view, zone)],
        lines=assistance.plan_lines(view.plans),
        scene=view.scene,
        buttons=_table_buttons(view),
        rules=view.rules,
        game=view.id,
        commitment=view.commitment,
        receipt=view.receipt,
    )
    if view.has_ended:
        return _ended(letter, view)
    if view.scene is None:
        waiting = "The game starts when every seat is taken. We will write to you then."
        return replace(letter, question=[waiting], lines=[*seating(view), *letter.lines])
    if any(isinstance(event, Started) for event in events):
        opening = [*notes, *what_if_note(view.what_if), *letter.news[len(notes) :]]
        letter = replace(letter, news=opening, tips=assistance.introduction(view.rules))
    if not view.is_asked:
        return replace(letter, question=[_awaiting_others(view)])
    presenter = presenter_for(view.rules.kind)
    example, turn = presenter.example(view.scene), "; ".join(presenter.whole_turn(view.scene))
    whole_turn = turn if turn not in ("", example) else None
    return replace(
        letter,
        question=[presenter.question(view.scene), *timing.own_deadline(view, zone)],
        choices=presenter.choices(view.scene),
        example=example,
        whole_turn=whole_turn,
        buttons=[*filter(None, [whole_turn]), *presenter.likely(view.scene), *letter.buttons],
        tips=[*assistance.tips(view.scene), *letter.tips],
        advice=[f"{HOW_TO_ANSWER} {HINTS}" if view.hints else HOW_TO_ANSWER],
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


def terms_at(view: GameView) -> list[str]:
    """The terms of the table, in sentences."""
    return terms_of(
        view.rules,
        view.options,
        view.deadline_seconds,
        public=view.public,
        whispers=view.whispers,
        hints=view.hints,
    )


def _kind(view: GameView, is_refusal: bool) -> Kind:
    if is_refusal:
        return "refusal"
    if view.has_ended:
        return "result"
    return "turn" if view.is_asked else "notice"


def _table_buttons(view: GameView) -> list[str]:
    if view.has_ended:
        return ["rematch"] if view.scene else []
    if view.viewer.seat is None:
        return ["return"]
    if view.proposal and view.viewer.seat not in view.proposal.agreed:
        return [view.proposal.motion, "continue"]
    return ["continue"] if view.paused_until else []


def _awaiting_others(view: GameView) -> str:
    waiting = f"The game is waiting for {listed(view.names[seat] for seat in view.waiting)}."
    if view.viewer.seat is None:
        return f"{KEPT_BY_BOT} {waiting}"
    sealed = view.scene and view.scene.sealed_answer
    answer = f'Your sealed answer is "{sealed}". ' if sealed else ""
    return f"{answer}{waiting} We will write when it needs you."


def _ended(letter: Letter, view: GameView) -> Letter:
    if view.scene is None:
        return replace(letter, question=["The game will not be played."])
    scene, spell = view.scene, presenter_for(view.rules.kind).score
    # A tie-break may have put the winner ahead of an equal score.
    seats = sorted(
        range(len(scene.names)), key=lambda s: (s not in scene.winners, -scene.scores[s])
    )
    ranking = [(scene.scores[seat], scene.names[seat]) for seat in seats]
    return replace(
        letter,
        question=["The final scores:" if view.status == "finished" else "The scores were:"],
        lines=[f"{name}: {spell(score)}" for score, name in ranking],
        advice=[f"{REMATCH} {WHAT_IF}"],
    )
