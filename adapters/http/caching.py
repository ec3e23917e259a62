"""ETags. Each is a hash of what the caller is shown, so it says nothing more."""

import hashlib
from collections.abc import Callable

from fastapi import Request, Response


def tagged(
    request: Request, shown: str, media_type: str, render: Callable[[str], bytes] = str.encode
) -> Response:
    """`render` is not called if the caller has this version already."""
    etag = f'"{hashlib.sha256(f"{media_type} {shown}".encode()).hexdigest()[:32]}"'
    headers = {"ETag": etag, "Cache-Control": "private, no-cache", "Vary": "Authorization"}
    held = request.headers.get("if-none-match", "").split(",")
    if {etag, "*"} & {each.strip().removeprefix("W/") for each in held}:
        return Response(status_code=304, headers=headers)
    return Response(render(shown), headers=headers, media_type=media_type)
