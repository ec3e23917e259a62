import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support", "tests.contract.specimens")

from tests.support.party import Party  # noqa: E402
from tests.support.post import PostOffice  # noqa: E402
from tests.support.server import running_server  # noqa: E402

# Seeded, so a failure repeats. `make soak` plays many more games, with fresh seeds.
_common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("suite", max_examples=2, derandomize=True, **_common)
settings.register_profile("soak", max_examples=15, **_common)
settings.load_profile("suite")


@pytest.fixture
def office(tmp_path):
    office = PostOffice(tmp_path)
    yield office
    office.service.close()


@pytest.fixture
def seat(office):
    """Seats a party. Whatever a test then does to its game, the record must audit."""
    parties = []

    def seat(*args, **request):
        parties.append(Party(office, *args, **request))
        return parties[-1]

    yield seat
    for party in parties:
        party.audit()


@pytest.fixture
def party(seat):
    """Ann, Bob and Cy at Message in a Bottle, with 72 hours a move. Ann is asked."""
    return seat()


@pytest.fixture
def server(tmp_path):
    with running_server(tmp_path) as server:
        yield server


def pytest_addoption(parser):
    parser.addoption(
        "--need-mail-servers",
        action="store_true",
        help="Fail, and do not skip, where Dovecot and Postfix cannot be started.",
    )
    parser.addoption(
        "--need-browser", action="store_true", help="Fail, and do not skip, without Chromium."
    )
    parser.addoption(
        "--chaos-letters", type=int, default=60, help="How many moves the test of faults sends."
    )
