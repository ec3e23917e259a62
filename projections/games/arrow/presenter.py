"""Red Arrow, as the rest of the service asks to have it shown."""

from bottlepost.domain.games.arrow.view import ArrowBoard
from bottlepost.domain.rules.events import Event
from bottlepost.projections.games.arrow import asking, picture, shortcuts, story, text, wording
from bottlepost.projections.presenter import Cast, Choice, Presenter, Sentence
from bottlepost.projections.scene import Scene


class ArrowPresenter(Presenter[ArrowBoard]):
    def headline(self, scene: Scene[ArrowBoard]) -> str:
        return wording.headline(scene)

    def text(self, scene: Scene[ArrowBoard]) -> str:
        return text.text(scene)

    def svg(self, scene: Scene[ArrowBoard]) -> str:
        return picture.draw(scene)

    def tell(self, event: Event, cast: Cast) -> Sentence:
        return story.tell(event, cast)

    def question(self, scene: Scene[ArrowBoard]) -> str:
        return asking.question(scene)

    def choices(self, scene: Scene[ArrowBoard]) -> list[Choice]:
        return asking.choices(scene)

    def likely(self, scene: Scene[ArrowBoard]) -> list[str]:
        return asking.likely(scene)

    def whole_turn(self, scene: Scene[ArrowBoard]) -> list[str]:
        return shortcuts.whole_turn(scene)

    def tips(self, scene: Scene[ArrowBoard]) -> list[str]:
        return shortcuts.tips(scene)


PRESENTER = ArrowPresenter()
