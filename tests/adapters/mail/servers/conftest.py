import pytest

from tests.support.mail_servers import running_mail_servers, why_not_available


@pytest.fixture(scope="session")
def mail_servers(do_without):
    if why := why_not_available():
        do_without(why)
    with running_mail_servers() as servers:
        yield servers


@pytest.fixture
def own(mail_servers):
    """The service's mailbox."""
    return mail_servers.new_mailbox()


@pytest.fixture
def ann(mail_servers):
    return mail_servers.new_mailbox()
