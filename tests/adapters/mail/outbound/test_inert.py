from bottlepost.adapters.mail.outbound.inert import Inert
from bottlepost.domain.games import rules_named
from bottlepost.services.mail.inbound.commands import widest_vocabulary


def test_story_full_of_moves_is_wrapped_so_that_it_needs_no_mark():
    rules = rules_named("arrow")
    names = ["ann", "bartholomew", "cy", "dee", "bot-purple"] * 6
    story = " ".join(f"{name} placed an order on C." for name in names)
    lines = Inert(rules).paragraph(story).splitlines()
    assert " ".join(lines) == story
    assert max(map(len, lines)) <= 72
    assert not any(map(widest_vocabulary(rules).begins_commands, lines))
