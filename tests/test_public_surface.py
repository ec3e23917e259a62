"""A program that was written against a release keeps working. The fixtures are never edited."""

from tests.support.paths import FIXTURES
from tests.support.surface import surface


def test_nothing_that_was_released_is_gone_or_has_another_default(tmp_path):
    releases = sorted((FIXTURES / "surface").glob("*.txt"))
    released = {line for file in releases for line in file.read_text("utf-8").splitlines()}
    assert released
    assert sorted(released - surface(tmp_path)) == []
