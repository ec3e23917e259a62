from itertools import combinations
from math import dist

import pytest

from bottlepost.domain.rules.seats import COLOURS
from bottlepost.projections.pictures.palette import INK, SEAT_STYLES, mixed

# Machado, Oliveira and Fernandes (2009) at full severity, on linear RGB.
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
RGB_TO_XYZ_OVER_WHITE = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))
# In CIELAB, where about 2 can just be noticed.
PLAINLY_DIFFERENT = 25
WCAG_CONTRAST = 4.5


def linear(colour):
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]


def through(matrix, rgb):
    return [min(1, max(0, sum(a * b for a, b in zip(row, rgb, strict=True)))) for row in matrix]


def lab(colour, eye):
    xyz = through(RGB_TO_XYZ_OVER_WHITE, through(EYES[eye], linear(colour)))
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def contrast(*colours):
    darker, lighter = sorted(through(RGB_TO_XYZ_OVER_WHITE, linear(each))[1] for each in colours)
    return (lighter + 0.05) / (darker + 0.05)


def test_every_seat_has_a_shape_of_its_own():
    assert len({style.shape for style in SEAT_STYLES}) == len(SEAT_STYLES) == len(COLOURS)


@pytest.mark.parametrize("eye", EYES)
def test_any_two_seats_look_different(eye):
    seen = {name: lab(style.fill, eye) for name, style in zip(COLOURS, SEAT_STYLES, strict=True)}
    gaps = {(a, b): dist(seen[a], seen[b]) for a, b in combinations(COLOURS, 2)}
    assert {pair: gap for pair, gap in gaps.items() if gap < PLAINLY_DIFFERENT} == {}


def test_the_simulation_confuses_a_plain_red_and_green():
    red, green = "#d62728", "#2ca02c"
    assert dist(lab(red, "typical"), lab(green, "typical")) > PLAINLY_DIFFERENT
    assert dist(lab(red, "deuteranopia"), lab(green, "deuteranopia")) < PLAINLY_DIFFERENT


@pytest.mark.parametrize("style", SEAT_STYLES, ids=COLOURS)
def test_writing_stands_out_from_a_seats_colours(style):
    assert contrast(style.ink, style.fill) >= WCAG_CONTRAST
    assert contrast(INK, style.tint) >= WCAG_CONTRAST


def test_mixing_goes_half_way():
    assert mixed("#000080", "#fe0080") == "#7f0080"
