"""The board as a picture, laid out for a phone: heading, map, players, key."""

from bottlepost.domain.games.bottle.view import BottleBoard
from bottlepost.projections.games.bottle import atlas, world_map
from bottlepost.projections.games.bottle.text import headline
from bottlepost.projections.pictures import svg
from bottlepost.projections.scene import Scene


def draw(scene: Scene[BottleBoard]) -> str:
    heading = svg.text(headline(scene), 24, 40, 48, bold=True)
    board = svg.moved(0, 80, world_map.draw(scene))
    return svg.document(atlas.WIDTH, 80 + world_map.HEIGHT, headline(scene), heading, board)
