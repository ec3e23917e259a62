"""The shapes of an SVG as smoothed pixels, painted by ThorVG."""

import ctypes
import re
from threading import Lock

from PIL import Image
from thorvg_python.base import Result
from thorvg_python.canvas.sw import SwCanvas
from thorvg_python.engine import Engine
from thorvg_python.paint.picture import Picture

_ENGINE = Engine(threads=0)
# Canvases share the engine's scratch memory, and the binding retypes a function at each call.
_ONE_AT_A_TIME = Lock()
# Input is padded to a multiple of this. The binding makes a ctypes type for each length of input,
# and ctypes never frees one.
_LENGTH_STEP = 16_384
_LONG_OUTLINE = re.compile(r'<path d="M([^"]{2000,})(" fill="none"[^>]*/>)')


def painted(shapes: str, width: int, height: int) -> Image.Image:
    """An RGB image on white. The GIL is released while ThorVG works."""
    source = _LONG_OUTLINE.sub(_in_pieces, shapes).encode()
    source += b" " * (-len(source) % _LENGTH_STEP)
    with _ONE_AT_A_TIME:
        canvas = SwCanvas(_ENGINE)
        try:
            _check(canvas.set_target(width, height))
            pixels = canvas.buffer_arr
            assert pixels is not None
            ctypes.memset(pixels, 0xFF, ctypes.sizeof(pixels))
            _paint(canvas, source, width, height)
        finally:
            canvas.destroy()
    return Image.frombytes("RGB", (width, height), memoryview(pixels), "raw", "RGBX")


def _in_pieces(outline: re.Match[str]) -> str:
    """ThorVG strokes a map's borders several times faster as a path each than as one path."""
    if "opacity" in outline[2]:
        return outline[0]
    return "".join(f'<path d="M{piece}{outline[2]}' for piece in outline[1].split("M"))


def _paint(canvas: SwCanvas, source: bytes, width: int, height: int) -> None:
    picture = Picture(_ENGINE)
    loading = picture.load_data(source, "svg", None, copy=True)
    # The picture is added even if it did not load, since it is the canvas that frees it.
    adding = canvas.add(picture)
    _check(loading)
    _check(adding)
    _check(picture.set_size(width, height))
    _check(canvas.update())
    _check(canvas.draw(clear=False))
    _check(canvas.sync())


def _check(result: object) -> None:
    if result != Result.SUCCESS:
        raise ValueError(f"The picture could not be painted: {result!r}")
