"""Reading a letter with no server, as `read-mail` does."""

from bottlepost.adapters.mail.inbound.parsing import parse_letter
from bottlepost.domain.games import current_rules
from bottlepost.services.mail.inbound.commands import COMMANDS
from bottlepost.services.mail.parsing.scanning import contents_in, contents_of
from bottlepost.services.mail.parsing.vocabulary import Vocabulary
from tests.support.letters import SERVICE


def commands_in(body, kind, players=()):
    vocabulary = Vocabulary(COMMANDS, [current_rules()[kind]], players=players)
    return _commands(contents_in(body.split("\n"), vocabulary))


def commands_of(raw, kind="bottle"):
    vocabulary = Vocabulary(COMMANDS, [current_rules()[kind]])
    return _commands(contents_of(parse_letter(raw, SERVICE), vocabulary))


def _commands(contents):
    if contents.refusal:
        raise contents.refusal
    return [str(each) for each in contents.commands]
