"""What `bottlepost doctor` looks at, and what it says of each thing."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from typing import TYPE_CHECKING, Literal

from bottlepost.adapters.config.data_folder import DataFolder
from bottlepost.adapters.config.providers import PROVIDERS
from bottlepost.adapters.config.settings import PREFIX, CannotStart, Settings, read_settings
from bottlepost.adapters.config.site import Site
from bottlepost.adapters.config.startup_checks import dangers
from bottlepost.adapters.mail.inbound.dmarc import UNNAMED, results_in, trusted_results
from bottlepost.adapters.mail.inbound.mime import head_of
from bottlepost.adapters.mail.outbound.transports import Deferred, Refused, SmtpTransport
from bottlepost.adapters.mail.outbound.writing import RenderedLetter
from bottlepost.adapters.mail.servers.setup import MailSetup, mail_setup
from bottlepost.adapters.mail.servers.trouble import MailTrouble
from bottlepost.adapters.node.database import OTHER_SECRET, is_other_secret, open_service, secret_of
from bottlepost.domain.language.prose import counted, printable
from bottlepost.domain.table.votes import DAY
from bottlepost.services.values.ids import new_id

if TYPE_CHECKING:
    from bottlepost.adapters.mail.inbound.imap import ImapMailbox

LOOK_EVERY_SECONDS = 0.3
# A receipt, and the next player's turn.
LETTERS_A_MOVE = 2
_OF_ITS_ROUTE = ("Authentication-Results", "Received")
FORGERY = "header.from=forged.invalid"


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "wrong"]
    text: str


async def check_up(data: DataFolder, wait_seconds: float) -> AsyncIterator[Finding]:
    try:
        settings = read_settings()
        service = open_service(settings, data)
    except CannotStart as error:
        for line in str(error).splitlines():
            yield Finding("wrong", line)
        return
    with closing(service):
        yield Finding("ok", "The settings are well formed, and the database opens.")
        if stuck := [each for each in service.stuck.all() if each.state != "stopped"]:
            yield Finding("note", f'{counted(len(stuck), "letter")} stuck: see "bottlepost stuck".')
        secret = secret_of(settings, data)
        if is_other_secret(service.memos, secret):
            yield Finding("wrong", OTHER_SECRET)
        anywhere = list(dangers(settings, secret, "127.0.0.1"))
        for danger in dangers(settings, secret, "0.0.0.0"):
            yield (
                Finding("wrong", danger)
                if danger in anywhere
                else Finding("note", f"With a public --host, {danger}")
            )
        for finding in _of_settings(settings):
            yield finding
        async for finding in _of_mail(settings, mail_setup(settings, service.memos), wait_seconds):
            yield finding


def _of_settings(settings: Settings) -> Iterator[Finding]:
    if not settings.rate_limits:
        yield Finding("note", f"{PREFIX}RATE_LIMITS is off, so anyone can make us send any mail.")
    if settings.smtp_url is None:
        yield Finding("note", f"{PREFIX}SMTP_URL is not set, so letters go to a Maildir.")
    if settings.imap_url is None:
        yield Finding("note", f"{PREFIX}IMAP_URL is not set, so mail must come to the listener.")
    if settings.imap_url and settings.address.endswith("@localhost"):
        yield Finding("wrong", f"{PREFIX}ADDRESS is {settings.address}. Set it to the mailbox's.")
    if settings.smtp_url and not (settings.url or "").startswith("https://"):
        yield Finding("note", f"{PREFIX}URL is not https, so one-click unsubscribe will not work.")
    if settings.smtp_url and not settings.dkim_key_file:
        yield Finding("note", "We do not sign with DKIM. See that your mail server does.")
    if rates := settings.send_rate:
        letters = min(rate.most * (DAY // rate.span) for rate in rates)
        carried = (
            f"{letters:,} letters a day, which carry about {letters // LETTERS_A_MOVE:,} moves"
        )
        yield Finding("ok", f"The sending rate allows {carried}.")
    if provider := PROVIDERS.get(settings.provider or ""):
        yield from (Finding("note", f"{provider.title}: {each}") for each in provider.warnings)


async def _of_mail(settings: Settings, mail: MailSetup, wait: float) -> AsyncIterator[Finding]:
    site = Site(settings.address, "")
    async with AsyncExitStack() as stack:
        mailbox = None
        if mail.imap:
            from bottlepost.adapters.mail.inbound.imap import ImapMailbox

            try:
                mailbox = await stack.enter_async_context(ImapMailbox(mail.imap))
            except MailTrouble as trouble:
                yield Finding("wrong", f"IMAP at {mail.imap.server}: {trouble}.")
            else:
                how = "tells us of new mail" if mailbox.can_idle else "has no IDLE, so is polled"
                yield Finding("ok", f"IMAP at {mail.imap.server} lets us in, and {how}.")
        if mail.smtp is None:
            return
        transport = SmtpTransport(mail.smtp, site.domain)
        stack.push_async_callback(transport.hang_up)
        try:
            await transport.check()
            yield Finding("ok", f"SMTP at {mail.smtp.server} lets us in.")
            async for finding in _round_trip(settings, mail, transport, mailbox, wait):
                yield finding
        except (Deferred, Refused) as trouble:
            yield Finding("wrong", f"SMTP at {mail.smtp.server}: {trouble}.")
        except MailTrouble as trouble:
            yield Finding("wrong", f"IMAP failed while we waited for the test letter: {trouble}.")


async def _round_trip(
    settings: Settings,
    mail: MailSetup,
    transport: SmtpTransport,
    mailbox: "ImapMailbox | None",
    wait: float,
) -> AsyncIterator[Finding]:
    """Replies go to a plus address, so that is where the letter is sent."""
    mark, last = new_id(), max(await mailbox.uids_after(0), default=0) if mailbox else 0
    to = Site(settings.address, "").address_for("doctor")
    content = _test_letter(settings.address, to, mark, settings.trusted_server)
    await transport.send(
        RenderedLetter(
            settings.address, to, mail.signer.signed(content) if mail.signer else content
        )
    )
    if mailbox is None:
        yield Finding("ok", f"SMTP took a test letter to {to}.")
    elif (arrived := await _arrival(mailbox, last, mark, wait)) is None:
        yield Finding(
            "wrong",
            f"A test letter to {to} did not arrive in {counted(round(wait), 'second')}. See that "
            f"this mailbox gets mail for {settings.address} and its plus addresses, and look "
            "in its spam folder.",
        )
    else:
        yield Finding("ok", f"A test letter to {to} arrived.")
        yield _of_dmarc(arrived, settings.trusted_server)


def _test_letter(sender: str, to: str, mark: str, trusted_server: str | None) -> bytes:
    message = EmailMessage(SMTP)
    if trusted_server:
        # As a forger would write it. It must not be the one that counts.
        name = "" if trusted_server == UNNAMED else f"{trusted_server.replace('*', 'mx')}; "
        message["Authentication-Results"] = f"{name}dmarc=pass {FORGERY}"
    message["From"], message["To"], message["Date"] = sender, to, formatdate()
    message["Subject"] = f"Bottlepost test {mark}"
    message["Message-ID"] = f"<doctor.{mark}@{sender.rpartition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    message.set_content("This is a test letter from bottlepost doctor. It may be deleted.")
    return message.as_bytes()


async def _arrival(mailbox: "ImapMailbox", last: int, mark: str, wait: float) -> bytes | None:
    give_up = time.monotonic() + wait
    while True:
        for uid in await mailbox.uids_after(last):
            heads, last = await mailbox.headers([uid], ["Subject", *_OF_ITS_ROUTE]), uid
            if heads and mark.encode() in heads[0]:
                return heads[0]
        if time.monotonic() > give_up:
            return None
        await asyncio.sleep(LOOK_EVERY_SECONDS)


def _of_dmarc(raw: bytes, trusted_server: str | None) -> Finding:
    """The setting is proved only by a verdict of that server's own on the test letter."""
    head, setting = head_of(raw), f"{PREFIX}TRUSTED_SERVER"
    real = [each for each in results_in(head) if each.dmarc and FORGERY not in each.text]
    hint = f" Yours seems to be {printable(real[0].server)}." if real else ""
    if not trusted_server:
        return Finding("note", f"{setting} is not set, so DMARC is not heeded.{hint}")
    if (trusted := trusted_results(head, trusted_server)) and trusted[0] in real:
        proof = f"{printable(trusted[0].server)} judged the test letter (dmarc={trusted[0].dmarc})"
        return Finding("ok", f"{proof}, and mail that it reports as failing DMARC is refused.")
    if real:
        nothing = "which gave the test letter no verdict of its own, so DMARC is not heeded"
        return Finding("wrong", f"{setting} is {trusted_server}, {nothing}.{hint}")
    return Finding(
        "note",
        f"{setting} is not proved: the test letter came with no verdict on DMARC, as mail to "
        "oneself may. Look for one in the Authentication-Results of a letter from outside.",
    )
