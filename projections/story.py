"""A game's events in sentences, as far as one reader may know them."""

from collections.abc import Iterable, Sequence

from bottlepost.domain import play_events as play
from bottlepost.domain import table_events as table
from bottlepost.domain.events import Event
from bottlepost.domain.prose import listed
from bottlepost.domain.seats import COLOURS, Seat, Viewer
from bottlepost.projections.presenter import Cast, Sentence, presenter_for


def story(kind: str, events: Iterable[Event], names: Sequence[str], viewer: Viewer) -> list[str]:
    """Paragraphs. Events that the viewer may not see are passed over."""
    cast = Cast(names, viewer.seat)
    paragraphs: list[list[str]] = []
    seen = ((event, tell(kind, event, cast)) for event in events if event.is_seen_by(viewer))
    told = [(event, sentence) for event, sentence in seen if sentence.role != "detail"]
    for sentence in presenter_for(kind).retell(told, cast):
        if sentence.role == "opening" or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(sentence.text)
    return [" ".join(paragraph) for paragraph in paragraphs]


def tell(kind: str, event: Event, cast: Cast) -> Sentence:
    return (
        _of_table(event, cast)
        or _of_play(kind, event, cast)
        or presenter_for(kind).tell(event, cast)
    )


def verdict(kind: str, winners: Sequence[Seat], scores: Sequence[int], cast: Cast) -> str:
    first, *others = winners
    who = listed([cast.subject(first), *map(cast.name, others)])
    did = "shared the win" if others else "won"
    return f"{who} {did} with {presenter_for(kind).score(scores[first])}."


def _of_table(event: Event, cast: Cast) -> Sentence | None:
    match event:
        case table.Opened():
            return Sentence("The game was opened.", "detail")
        case table.SeedDrawn(seed):
            return Sentence(f"The secret seed was {seed}.", "detail")
        case table.PlayerJoined(seat, _, name):
            # The seat may since have changed hands.
            who = cast.subject(seat) if name == cast.names[seat] else name
            return Sentence(f"{who} joined as {COLOURS[seat]}.")
        case table.EntropyAdded(seat):
            return Sentence(f"The {COLOURS[seat]} player added entropy to the shuffles.", "detail")
        case table.PlayerLeft(seat):
            return Sentence(f"The player in the {COLOURS[seat]} seat left it.")
        case table.PlayerRenamed(seat, name):
            return Sentence(f"The {COLOURS[seat]} player is now called {name}.")
        case table.Started():
            return Sentence("The game began.")
        case table.PlayerResigned(seat):
            return Sentence(f"{cast.subject(seat)} resigned, and a bot took over the seat.")
        case table.Abandoned("declined", int(seat)):
            return Sentence(f"The invitation to play {COLOURS[seat]} was declined.", "opening")
        case table.Abandoned("cancelled"):
            return Sentence("The game was called off by the player who opened it.", "opening")
        case table.Abandoned():
            return Sentence("No people were left at the table, so the game ended.", "opening")
    return None


def _of_play(kind: str, event: Event, cast: Cast) -> Sentence | None:
    match event:
        case play.Shuffled(order):
            return Sentence(f"A shuffle gave, from the top: {', '.join(order)}.", "detail")
        case play.Asked(seats):
            return Sentence(f"The game waited for {listed(map(cast.name, seats))}.", "detail")
        case play.MoveMade(seat, move):
            return Sentence(f'{cast.subject(seat)} played "{move}".', "detail")
        case play.AnswerSealed(seat):
            return Sentence(f"{cast.subject(seat)} gave a sealed answer.", "detail")
        case play.AnswersOpened(answers):
            opened = listed(f'{cast.name(each.seat)} "{each.move}"' for each in answers)
            return Sentence(f"The answers were opened: {opened}.", "detail")
        case play.Finished(scores, winners):
            return Sentence(f"The game is over. {verdict(kind, winners, scores, cast)}", "opening")
    return None
