"""How much one caller may ask of a node. It is counted in memory, so a refusal costs nothing."""

import ipaddress
import math
import re
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

MINUTE, HOUR = 60, 3600
CALLERS_REMEMBERED = 50_000
STREAMS_FOR_CALLER, STREAMS_FOR_ADDRESS, STREAMS_FOR_NODE = 20, 200, 2000
STREAM_RETRY_SECONDS = 30


@dataclass(frozen=True, eq=False)
class Allowance:
    """A token bucket: it may be spent all at once, and refills at an even rate."""

    what: str
    most: int
    seconds: int


FOR_CALLER = Allowance("requests", 1200, MINUTE)
FOR_ADDRESS = Allowance("requests from one network address", 6000, MINUTE)
# What each IP address may ask of the costly routes, by method and path.
COSTLY = {
    re.compile(r"POST /v1/players"): Allowance("new players", 100, HOUR),
    re.compile(r"POST /sign-in"): Allowance("attempts to sign in", 60, HOUR),
    re.compile(r"POST /replay"): Allowance("uploads", 30, HOUR),
    re.compile(r"GET .*/(board\.png|verify)"): Allowance("pictures and audits", 120, MINUTE),
}


class Throttled(Exception):
    def __init__(self, detail: str, seconds: float) -> None:
        self.detail, self.seconds = detail, math.ceil(seconds)


@dataclass(frozen=True, slots=True)
class Origin:
    address: str
    # Tells apart the tokens and browsers at an address. Those with neither count as one.
    caller: object


class Throttle:
    """Each caller's allowances. Only the event loop's thread may use it."""

    def __init__(self, *, enforced: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_enforced = enforced
        self._clock = clock
        # When each allowance that has been drawn on will be whole again.
        self._whole_at: OrderedDict[tuple[Allowance, object], float] = OrderedDict()
        self._streams: Counter[object] = Counter()

    @property
    def streams(self) -> int:
        return self._streams[None]

    def admit(self, origin: Origin, request: str) -> None:
        """A request that is refused uses up nothing."""
        if not self.is_enforced:
            return
        keys = [(FOR_CALLER, origin.caller), (FOR_ADDRESS, origin.address)]
        keys += [(each, origin.address) for path, each in COSTLY.items() if path.fullmatch(request)]
        now, drawn = self._clock(), {}
        for key in keys:
            allowance = key[0]
            drawn[key] = max(now, self._whole_at.get(key, now)) + allowance.seconds / allowance.most
            if (wait := round(drawn[key] - now - allowance.seconds, 6)) > 0:
                span = "a minute" if allowance.seconds == MINUTE else "an hour"
                raise Throttled(f"The limit is {allowance.most} {allowance.what} {span}.", wait)
        for key, whole_at in drawn.items():
            self._whole_at[key] = whole_at
            self._whole_at.move_to_end(key)
        while len(self._whole_at) > CALLERS_REMEMBERED:
            self._whole_at.popitem(last=False)

    @contextmanager
    def stream(self, origin: Origin) -> Iterator[None]:
        limits = {
            ("caller", origin.caller): (STREAMS_FOR_CALLER, "You have"),
            origin.address: (STREAMS_FOR_ADDRESS, "Your network address has"),
            None: (STREAMS_FOR_NODE, "The server has"),
        }
        for key, (most, who) in limits.items():
            if self.is_enforced and self._streams[key] >= most:
                raise Throttled(f"{who} {most} streams open already.", STREAM_RETRY_SECONDS)
        self._streams.update(list(limits))
        try:
            yield
        finally:
            for key in limits:
                self._streams[key] -= 1
                if not self._streams[key]:
                    del self._streams[key]


@lru_cache(maxsize=1024)
def network_of(host: str) -> str:
    """An IPv6 subscriber has a whole /64."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host[:64]
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
