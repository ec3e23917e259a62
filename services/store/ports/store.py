"""One of every port. Only `application.py` holds it: a service is given the ports it uses."""

from dataclasses import dataclass

from bottlepost.services.store.ports.bookkeeping import Marks, Memos, Outages, Tallies
from bottlepost.services.store.ports.events import EventLog, FollowerFailures
from bottlepost.services.store.ports.games import (
    HintStore,
    Lobby,
    PlanStore,
    RatingStore,
    Remarks,
    Uploads,
)
from bottlepost.services.store.ports.mail import OutboxStore, Questions, SetAside, Threads
from bottlepost.services.store.ports.people import AccessLists, Directory, Eraser, Sessions
from bottlepost.services.store.ports.system import ChangeFeed, Formats, Leases, Transactions


@dataclass(frozen=True)
class Store:
    transactions: Transactions
    formats: Formats
    leases: Leases
    change_feed: ChangeFeed
    log: EventLog
    follower_failures: FollowerFailures
    directory: Directory
    access_lists: AccessLists
    lobby: Lobby
    plans: PlanStore
    hints: HintStore
    ratings: RatingStore
    sessions: Sessions
    outages: Outages
    remarks: Remarks
    marks: Marks
    tallies: Tallies
    questions: Questions
    outbox: OutboxStore
    threads: Threads
    set_aside: SetAside
    memos: Memos
    uploads: Uploads
    eraser: Eraser
