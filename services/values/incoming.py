"""A letter as the mail adapter hands it over."""

from collections.abc import Sequence
from dataclasses import dataclass

from bottlepost.domain.language.refusals import Refusal
from bottlepost.services.mail.parsing.scanning import commands_in
from bottlepost.services.mail.parsing.verbs import Command
from bottlepost.services.mail.parsing.vocabulary import Move, Vocabulary


@dataclass(frozen=True)
class Incoming:
    sender: str | None
    message_id: str | None
    body_digest: str
    is_automatic: bool
    token: str | None
    # The lines that were typed, as each part of the letter gives them, best first.
    readings: Sequence[Sequence[str]]
    # Empty for a reply, whose subject its writer did not choose.
    subject: str = ""
    # Why it is not to be read, in words for its writer.
    fault: str | None = None
    # A trusted server found that it did not come from where it says.
    is_forged: bool = False
    # If it reports that a letter can never be delivered, the id in that letter's Message-ID.
    bounces: str | None = None
    # Minutes ahead of UTC, by its Date.
    offset: int | None = None

    def commands(self, vocabulary: Vocabulary) -> list[Command | Move]:
        """Some programs join the last typed line of their plain part to what follows it, which
        spoils or hides that command, while their HTML is right."""
        found: list[Command | Move] = []
        first_refusal = None
        for lines in self.readings:
            try:
                commands = commands_in(lines, vocabulary)
            except Refusal as refusal:
                first_refusal = first_refusal or refusal
            else:
                found = commands if commands[: len(found)] == found else found
        if first_refusal and not found:
            raise first_refusal
        return found or commands_in([self.subject], vocabulary)
