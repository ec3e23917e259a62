"""K Street, as the rest of the service asks to have it shown."""

from bottlepost.domain.games.kstreet.view import KStreetBoard
from bottlepost.domain.rules.events import Event
from bottlepost.projections.games.kstreet import asking, picture, shortcuts, story, text
from bottlepost.projections.presenter import Cast, Choice, Presenter, Sentence
from bottlepost.projections.scene import Scene


class KStreetPresenter(Presenter[KStreetBoard]):
    def headline(self, scene: Scene[KStreetBoard]) -> str:
        return text.headline(scene)

    def text(self, scene: Scene[KStreetBoard]) -> str:
        return text.text(scene)

    def svg(self, scene: Scene[KStreetBoard]) -> str:
        return picture.draw(scene)

    def tell(self, event: Event, cast: Cast) -> Sentence:
        return story.tell(event, cast)

    def score(self, points: int) -> str:
        return text.score(points)

    def question(self, scene: Scene[KStreetBoard]) -> str:
        return asking.question(scene)

    def choices(self, scene: Scene[KStreetBoard]) -> list[Choice]:
        return asking.choices(scene)

    def likely(self, scene: Scene[KStreetBoard]) -> list[str]:
        return asking.likely(scene)

    def whole_turn(self, scene: Scene[KStreetBoard]) -> list[str]:
        return shortcuts.whole_turn(scene)


PRESENTER = KStreetPresenter()
