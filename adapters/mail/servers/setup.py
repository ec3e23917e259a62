"""The mail servers and the signer that the settings describe."""

import ssl
from dataclasses import dataclass

from bottlepost.adapters.config.dkim_signing import DkimSigner
from bottlepost.adapters.config.mail_urls import MailServer
from bottlepost.adapters.config.settings import Settings
from bottlepost.adapters.mail.servers.access import Access
from bottlepost.adapters.mail.servers.oauth import AccessTokens, OAuthClient
from bottlepost.services.store.ports import Memos


@dataclass(frozen=True)
class MailSetup:
    smtp: Access | None
    imap: Access | None
    signer: DkimSigner | None


def mail_setup(settings: Settings, memos: Memos) -> MailSetup:
    signer = None
    if settings.dkim_key_file:
        domain = settings.address.rpartition("@")[2]
        signer = DkimSigner(domain, settings.dkim_selector, settings.dkim_key_file.read_bytes())
    if not (settings.smtp_url or settings.imap_url):
        return MailSetup(None, None, signer)
    tls = ssl.create_default_context()
    if settings.ca_file:
        tls.load_verify_locations(settings.ca_file)
    client = _oauth_client(settings)
    tokens = AccessTokens(client, tls, memos) if client else None

    def access(server: MailServer | None) -> Access | None:
        if server is None:
            return None
        return Access(server, tls, tokens if server.uses_oauth else None, settings.mail_timeout)

    return MailSetup(access(settings.smtp_url), access(settings.imap_url), signer)


def _oauth_client(settings: Settings) -> OAuthClient | None:
    url, client_id = settings.oauth_token_url, settings.oauth_client_id
    secret, refresh_token = settings.oauth_client_secret, settings.oauth_refresh_token
    if not (url and client_id and refresh_token):
        return None
    plain_secret = secret.get_secret_value() if secret else None
    return OAuthClient(url, client_id, plain_secret, refresh_token.get_secret_value())
