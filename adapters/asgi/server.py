"""uvicorn, as one task among a node's others."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp


class WebServer(uvicorn.Server):
    def __init__(self, app: ASGIApp, trusted_proxies: Collection[str], grace_seconds: int) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                http="httptools",
                ws="none",
                interface="asgi3",
                lifespan="off",
                log_config=None,
                access_log=False,
                server_header=False,
                forwarded_allow_ips=list(trusted_proxies),
                # Longer than Caddy's two minutes, or it could send a request as we hang up.
                timeout_keep_alive=150,
                timeout_graceful_shutdown=grace_seconds,
            )
        )

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        # Signals are for whoever runs the whole process.
        yield
