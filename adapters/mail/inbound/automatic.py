"""Telling mail that a machine sent from mail that a person did. Answering the first makes loops."""

import re
from email.message import Message

_HEADERS = (
    *("X-Autoreply", "X-Autorespond", "X-Autoresponse", "X-Auto-Reply-From"),
    *("X-Failed-Recipients", "X-Bottlepost-Kind"),
)
_MACHINE = re.compile(
    r"mailer.?daemon|post.?master|mail.?delivery.*|(?:.*[._-])?(?:no|do.?not).?reply(?:[._+-].*)?"
)
# People's letters have these headers too, where the service's address is a list or a group.
_LIST_HEADERS = ("List-Id", "List-Post", "Mailing-List", "X-BeenThere", "X-MLServer")
_LIST_SERVER = re.compile(
    r"owner-.+|.+[+-](?:admin|owner|request|bounces|help|ctl)(?:\+.*)?|listserv|majordomo|sympa"
)
# "Re: Automatic reply:" is a person's, so this counts only at the start.
_AWAY_SUBJECT = re.compile(
    r"(?:auto(?:matic|mated)?[ -]?(?:reply|response|svar)|auto|out of (?:the )?office"
    r"(?: auto ?reply| reply)?|automatische antwort|abwesenheitsnotiz|réponse automatique"
    r"|absence du bureau|respuesta automática|fuera de la oficina|risposta automatica"
    r"|resposta automática|automatisch antwoord|automatiskt? svar|automaattinen vastaus"
    r"|automatická odpověď|odpowiedź automatyczna|automatyczna odpowiedź|otomatik yan\u0131t"
    r"|автоматический ответ|自动回复|自動回覆|自動応答) ?[:\uff1a]",
    re.IGNORECASE,
)


def is_automatic(message: Message, sender: str, subject: str, envelope_sender: str | None) -> bool:
    """`sender` is the address in `From`. The envelope's is None where it is not known."""
    submitted = _value(message, "Auto-Submitted").partition(";")[0].strip()
    mailbox = sender.partition("@")[0].lower()
    is_from_list = any(header in message for header in _LIST_HEADERS)
    return (
        submitted not in ("", "no")
        or message.get_content_type() == "multipart/report"
        or envelope_sender in ("", "<>")
        or _value(message, "Return-Path").replace(" ", "") == "<>"
        or any(header in message for header in _HEADERS)
        or _value(message, "X-Apple-Action") == "vacation"
        # People's own mail carries `bulk` and `list` too.
        or "auto_reply" in (_value(message, "Precedence"), _value(message, "X-Precedence"))
        # It names the rule's owner. The operator's own rule may pass people's letters on to us.
        or _value(message, "X-MS-Exchange-Inbox-Rules-Loop") == sender.lower()
        or bool(_MACHINE.fullmatch(mailbox) or _AWAY_SUBJECT.match(subject))
        or bool(is_from_list and _LIST_SERVER.fullmatch(mailbox))
    )


def is_complaint(message: Message) -> bool:
    """A report that someone marked a letter as spam. Microsoft's is only that letter, stamped."""
    return any(
        part.get_content_type() == "message/feedback-report" or "X-HmXmrOriginalRecipient" in part
        for part in message.walk()
    )


def _value(message: Message, header: str) -> str:
    return str(message.get(header, "")).strip().lower()
