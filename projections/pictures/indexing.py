"""An image in 256 colours, which halves its PNG and makes it far quicker to encode."""

from collections.abc import Iterable
from itertools import product

from PIL import Image

_MOST_COLOURS = 256
# Sampling every third pixel, across and down, finds the common blends well enough.
_SAMPLE_STEP = 3
# Pillow looks a colour up without the two lowest bits of each channel.
_COARSE = bytes(value & ~3 for value in range(256))


def indexed(image: Image.Image, flat_colours: Iterable[bytes]) -> Image.Image:
    """The flat colours stay exact, and the rest of the palette goes to the blends at edges."""
    palette: dict[bytes, bytes] = {}
    for colour in flat_colours:
        palette.setdefault(colour.translate(_COARSE), colour)
    # Rounding leaves a faint seam where a colour is painted on itself. This wipes it away.
    nearly_flat = {near for flat in palette for near in product(*((c - 4, c, c + 4) for c in flat))}
    for colour in _commonest(image):
        if tuple(blend := colour.translate(_COARSE)) not in nearly_flat:
            palette.setdefault(blend, colour)
    coarse, exact = list(palette)[:_MOST_COLOURS], list(palette.values())[:_MOST_COLOURS]
    # Matching against the coarse colours keeps a blend from taking a flat colour's pixels.
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(b"".join(coarse))
    result = image.quantize(palette=swatch, dither=Image.Dither.NONE)
    result.putpalette(b"".join(exact))
    return result


def _commonest(image: Image.Image) -> list[bytes]:
    size = (image.width // _SAMPLE_STEP + 1, image.height // _SAMPLE_STEP + 1)
    sample = image.resize(size, Image.Resampling.NEAREST)
    channels = bytes(sample.quantize(method=Image.Quantize.FASTOCTREE).getpalette() or ())
    return [channels[start : start + 3] for start in range(0, len(channels), 3)]
