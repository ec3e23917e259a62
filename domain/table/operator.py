"""What the operator can do to a game. It goes in the log like all else, for everyone to see."""

from datetime import datetime

from bottlepost.domain.language.refusals import InvalidInput
from bottlepost.domain.log.entries import as_logged
from bottlepost.domain.table import table_events as table
from bottlepost.domain.table.change import Change
from bottlepost.domain.table.game import require_not_ended

PROMPTS_SKIPPED = range(1000, 20_000)


def close(change: Change) -> None:
    require_not_ended(change.game)
    change.record(table.Abandoned("operator", None))


def note_restore(change: Change, backup_at: datetime, skip: int) -> None:
    require_not_ended(change.game)
    if skip not in PROMPTS_SKIPPED:
        raise InvalidInput("A restore skips from 1,000 to 19,999 prompts.")
    change.record(table.Restored(as_logged(backup_at), skip))
