"""A letter as the mail adapter hands it over."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Incoming:
    sender: str | None
    message_id: str | None
    body_digest: str
    is_automatic: bool
    token: str | None
    # The first item is the lines that were typed. Letters stored by a release may have another.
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
