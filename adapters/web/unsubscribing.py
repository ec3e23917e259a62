"""The link at the foot of every letter. Its token is all the guard that it has, or can have."""

from fastapi import APIRouter, Response

from bottlepost.adapters.http.context import Service
from bottlepost.adapters.web.rendering import page

router = APIRouter()


@router.get("/unsubscribe/{token}")
def offer_to_unsubscribe(token: str, service: Service) -> Response:
    """Mail scanners follow links, so only a POST changes anything."""
    return page("web/unsubscribe.html", address=service.addresses.address_behind(token))


@router.post("/unsubscribe/{token}")
def unsubscribe(token: str, service: Service) -> Response:
    service.addresses.stop(service.addresses.address_behind(token))
    message = 'We will not write unless you write first. To undo this, send us "resume".'
    return page("web/message.html", title="No more letters", message=message, sign_in=False)
