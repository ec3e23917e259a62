"""Career, as the rest of the service asks to have it shown."""

from collections.abc import Sequence

from bottlepost.domain.games.career.view import CareerBoard
from bottlepost.domain.language.prose import counted
from bottlepost.domain.rules.events import Event
from bottlepost.projections.games.career import asking, facts, picture, runs, shortcuts, story, text
from bottlepost.projections.presenter import Cast, Choice, Presenter, Sentence
from bottlepost.projections.scene import Scene


class CareerPresenter(Presenter[CareerBoard]):
    def headline(self, scene: Scene[CareerBoard]) -> str:
        return facts.headline(scene)

    def text(self, scene: Scene[CareerBoard]) -> str:
        return text.text(scene)

    def svg(self, scene: Scene[CareerBoard]) -> str:
        return picture.draw(scene)

    def tell(self, event: Event, cast: Cast) -> Sentence:
        return story.tell(event, cast)

    def retell(self, told: Sequence[tuple[Event, Sentence]], cast: Cast) -> list[Sentence]:
        return runs.retell(told, cast)

    def score(self, points: int) -> str:
        return counted(points, "department")

    def question(self, scene: Scene[CareerBoard]) -> str:
        return asking.question(scene)

    def choices(self, scene: Scene[CareerBoard]) -> list[Choice]:
        return asking.choices(scene)

    def example(self, scene: Scene[CareerBoard]) -> str | None:
        return asking.example(scene)

    def likely(self, scene: Scene[CareerBoard]) -> list[str]:
        return asking.likely(scene)

    def whole_turn(self, scene: Scene[CareerBoard]) -> list[str]:
        return shortcuts.whole_turn(scene)

    def tips(self, scene: Scene[CareerBoard]) -> list[str]:
        return shortcuts.tips(scene)


PRESENTER = CareerPresenter()
