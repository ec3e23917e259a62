"""Access tokens for XOAUTH2, got from a refresh token as they run out."""

import asyncio
import hashlib
import ssl
import time
from dataclasses import dataclass, field

import httpx

from bottlepost.adapters.mail.servers.trouble import MailTrouble, explained
from bottlepost.domain.language.prose import quoted
from bottlepost.services.store.ports import Memos

TIMEOUT_SECONDS = 30
USUAL_LIFETIME_SECONDS = 3600
SHARE_OF_LIFETIME_USED = 0.9


@dataclass(frozen=True)
class OAuthClient:
    token_url: str
    client_id: str
    client_secret: str | None = field(repr=False)
    refresh_token: str = field(repr=False)


class AccessTokens:
    def __init__(self, client: OAuthClient, tls: ssl.SSLContext, memos: Memos) -> None:
        self._client = client
        self._tls = tls
        self._memos = memos
        # Some providers replace the refresh token as it is used, and retire the old one.
        self._memo = f"oauth:{hashlib.sha256(client.refresh_token.encode()).hexdigest()}"
        self._lock = asyncio.Lock()
        self._token = ""
        self._good_until = 0.0

    async def current(self) -> str:
        async with self._lock:
            if not self._token or time.time() >= self._good_until:
                await self._refresh()
            return self._token

    def discard(self) -> None:
        """A server has refused the token."""
        self._token = ""

    async def _refresh(self) -> None:
        client = self._client
        form = {
            "grant_type": "refresh_token",
            "client_id": client.client_id,
            "refresh_token": await asyncio.to_thread(self._memos.get, self._memo)
            or client.refresh_token,
            **({"client_secret": client.client_secret} if client.client_secret else {}),
        }
        try:
            async with httpx.AsyncClient(verify=self._tls, timeout=TIMEOUT_SECONDS) as http:
                response = await http.post(client.token_url, data=form)
            answer = dict(response.json())
            lifetime = float(answer.get("expires_in") or USUAL_LIFETIME_SECONDS)
        except httpx.HTTPError as error:
            raise MailTrouble(f"the OAuth token URL failed: {explained(error)}") from None
        except (ValueError, TypeError):
            raise MailTrouble("the OAuth token URL did not answer with a token") from None
        if not answer.get("access_token"):
            why = quoted(str(answer.get("error", response.status_code)))
            raise MailTrouble(f"the OAuth provider refused the refresh token: {why}")
        if rotated := answer.get("refresh_token"):
            await asyncio.to_thread(self._memos.put, {self._memo: str(rotated)})
        self._token = str(answer["access_token"])
        self._good_until = time.time() + lifetime * SHARE_OF_LIFETIME_USED
