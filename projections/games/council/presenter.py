"""Council Bridge, as the rest of the service asks to have it shown."""

from bottlepost.domain.games.council.view import CouncilBoard
from bottlepost.domain.rules.events import Event
from bottlepost.projections.games.council import asking, picture, shortcuts, story, text, wording
from bottlepost.projections.presenter import Cast, Choice, Presenter, Sentence
from bottlepost.projections.scene import Scene


class CouncilPresenter(Presenter[CouncilBoard]):
    def headline(self, scene: Scene[CouncilBoard]) -> str:
        return wording.headline(scene)

    def text(self, scene: Scene[CouncilBoard]) -> str:
        return text.text(scene)

    def svg(self, scene: Scene[CouncilBoard]) -> str:
        return picture.draw(scene)

    def tell(self, event: Event, cast: Cast) -> Sentence:
        return story.tell(event, cast)

    def question(self, scene: Scene[CouncilBoard]) -> str:
        return asking.question(scene)

    def choices(self, scene: Scene[CouncilBoard]) -> list[Choice]:
        return asking.choices(scene)

    def likely(self, scene: Scene[CouncilBoard]) -> list[str]:
        return asking.likely(scene)

    def tips(self, scene: Scene[CouncilBoard]) -> list[str]:
        return shortcuts.tips(scene)


PRESENTER = CouncilPresenter()
