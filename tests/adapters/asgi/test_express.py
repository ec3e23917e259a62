"""The short way must answer as FastAPI does. Any query string takes a request the long way."""

import pytest

JSON = {"Content-Type": "application/json"}


def both_ways(client, method, path, **request):
    answers = [client.request(method, f"{path}{query}", **request) for query in ("", "?long=way")]
    return [
        (
            each.status_code,
            each.text,
            sorted(set(each.headers) - {"date"}),
            each.headers.get("etag"),
        )
        for each in answers
    ]


def test_fetching_is_the_same_both_ways(server):
    path, clients = server.table()
    etag = clients["ann"].get(path).headers["ETag"]
    asked = [
        (clients["ann"], {}, 200),
        (clients["ann"], {"If-None-Match": etag}, 304),
        (server.anyone, {}, 404),
        (server.anyone, {"Authorization": "Basic x"}, 401),
        (server.client("wrong"), {}, 401),
    ]
    for client, headers, status in asked:
        short, long = both_ways(client, "GET", path, headers=headers)
        assert (short, short[0]) == (long, status)


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        ('{"moves": ["write"]}', JSON, 422),
        ('{"moves": ["write"], "prompt": 0}', JSON, 409),
        ('{"moves": ["write"], "prompt": 1.0}', JSON, 422),
        ('{"moves": ["write"], "prompt": "1"}', JSON, 422),
        ('{"moves": ["\\ud800"]}', JSON, 422),
        ('{"moves": [], "more": 1}', JSON, 422),
        ("{", JSON, 422),
        ("", JSON, 422),
        ('{"moves": ["MOVE"]}', {"Content-Type": "text/plain"}, 422),
        ('{"moves": ["MOVE"]}', JSON | {"Idempotency-Key": "k" * 256}, 422),
        ('{"moves": ["MOVE"]}', JSON | {"Idempotency-Key": "once"}, 200),
        ('{"moves": ["MOVE"]}', JSON | {"Authorization": "Bearer wrong"}, 401),
    ],
)
def test_moving_is_the_same_both_ways(server, body, headers, status):
    path, clients = server.table()
    content = body.replace("MOVE", clients["ann"].get(path).json()["legal"][0])
    short, long = both_ways(
        clients["ann"], "POST", f"{path}/moves", content=content, headers=headers
    )
    assert (short, short[0]) == (long, status)
