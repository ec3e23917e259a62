"""Scoring `read-mail --position` on a set of answers in everyday words."""

import json
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.cli import bottlepost
from tests.support.letters import fresh
from tests.support.paths import FIXTURES

PHRASES = FIXTURES / "phrases"


def outcomes(name):
    """Each case of a set, with "played", "offered", "refused", "left" or "wrong"."""
    lines = (PHRASES / name / "cases.jsonl").read_text(encoding="utf-8").splitlines()
    cases = map(json.loads, lines)
    for (game, at, player), group in groupby(cases, lambda c: (c["game"], c["at"], c["player"])):
        own = PHRASES / name / "games" / game
        sheet, asked = own if own.exists() else FIXTURES / "conformance" / game, list(group)
        readings = read_at(sheet, at, player, *(case["text"] for case in asked))
        yield from (
            (case, _outcome(case, read)) for case, read in zip(asked, readings, strict=True)
        )


def read_at(sheet, at, player, *texts):
    with TemporaryDirectory() as folder:
        files = [Path(folder) / f"{number}.eml" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_bytes(fresh(f"{player}@example.org", text, subject="Re: a game").as_bytes())
        where = ("--position", sheet, "--at", at, "--as", player)
        result = bottlepost("read-mail", *where, *files, "--json")
    return list(map(json.loads, result.stdout.splitlines()))


def _outcome(case, read):
    meant, played = case["moves"], read["played"]
    if played or read["planned"]:
        agrees = all(
            did in wanted.split(" or ") for did, wanted in zip(played, meant, strict=False)
        )
        is_whole = len(played) == len(meant) or (len(played) < len(meant) and read["planned"])
        return "played" if played and agrees and is_whole else "wrong"
    if case["sort"] == "none":
        return "left"
    firsts = {offer.partition(";")[0] for offer in read["offered"]}
    return "offered" if firsts & set(case.get("among") or meant[:1]) else "refused"
