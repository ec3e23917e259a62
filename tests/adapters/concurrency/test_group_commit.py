import asyncio
import threading
from contextlib import closing

import pytest

from bottlepost.adapters.concurrency.group_commit import GroupCommit
from bottlepost.adapters.storage.engine.database import Database
from bottlepost.domain.language.refusals import Conflict
from bottlepost.services.store.ports import Unavailable


def register_together(service, names):
    async def all_of_them():
        with closing(GroupCommit(service)) as group_commit:
            errands = (
                group_commit.write(lambda name=name: service.players.register(name))
                for name in names
            )
            return await asyncio.gather(*errands, return_exceptions=True)

    return asyncio.run(all_of_them())


@pytest.fixture
def commits(office, monkeypatch):
    database, seen = office.service._store.transactions, []
    commit = database._commit
    monkeypatch.setattr(database, "_commit", lambda own: seen.append(1) or commit(own))
    assert isinstance(database, Database)
    return seen


def test_commands_share_a_commit_and_each_fails_by_itself(office, commits):
    ann, again, bob = register_together(office.service, ["ann", "ann", "bob"])
    assert (ann[0].name, type(again), bob[0].name, len(commits)) == ("ann", Conflict, "bob", 1)


def test_nobody_is_answered_yes_if_the_commit_fails(office, monkeypatch):
    def fail(connection):
        raise Unavailable("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(office.service._store.transactions, "_commit", fail)
        answers = register_together(office.service, ["ann", "bob"])
    assert [type(each) for each in answers] == [Unavailable, Unavailable]
    assert office.service.players.named("ann") is None


def test_loop_goes_on_while_another_node_has_the_lock(office, new_office):
    other, is_locked, may_go = new_office().service, threading.Event(), threading.Event()

    def hold():
        with other.together():
            is_locked.set()
            may_go.wait()

    async def wait_and_release():
        with closing(GroupCommit(office.service)) as group_commit:
            command = asyncio.ensure_future(
                group_commit.write(lambda: office.service.players.register("ann"))
            )
            await asyncio.sleep(0.05)
            was_done = command.done()
            may_go.set()
            return was_done, (await command)[0].name

    threading.Thread(target=hold).start()
    is_locked.wait()
    assert asyncio.run(wait_and_release()) == (False, "ann")
