"""Message in a Bottle, as the rest of the service asks to have it shown."""

from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.domain.rules.events import Event
from bottlepost.projections.games.bottle import asking, picture, shortcuts, story, text
from bottlepost.projections.presenter import Cast, Choice, Presenter, Sentence
from bottlepost.projections.scene import Scene


class BottlePresenter(Presenter[BottleBoard]):
    def headline(self, scene: Scene[BottleBoard]) -> str:
        return text.headline(scene)

    def text(self, scene: Scene[BottleBoard]) -> str:
        return text.text(scene)

    def svg(self, scene: Scene[BottleBoard]) -> str:
        return picture.draw(scene)

    def tell(self, event: Event, cast: Cast) -> Sentence:
        return story.tell(event, cast)

    def question(self, scene: Scene[BottleBoard]) -> str:
        return asking.question(scene)

    def choices(self, scene: Scene[BottleBoard]) -> list[Choice]:
        return asking.choices(scene)

    def likely(self, scene: Scene[BottleBoard]) -> list[str]:
        return asking.likely(scene)

    def whole_turn(self, scene: Scene[BottleBoard]) -> list[str]:
        return shortcuts.whole_turn(scene)

    def tips(self, scene: Scene[BottleBoard]) -> list[str]:
        return shortcuts.tips(scene)


PRESENTER = BottlePresenter()
