import pytest

from tests.support.databases import TestDatabase


@pytest.fixture
def database(tmp_path):
    """These are long, and ask nothing of a database that the service's tests do not."""
    return TestDatabase(tmp_path / "bottlepost.sqlite")
