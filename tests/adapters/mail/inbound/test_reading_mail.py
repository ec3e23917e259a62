from email.message import EmailMessage

import pytest

from bottlepost.adapters.mail.inbound.html_text import html_as_text
from bottlepost.adapters.mail.inbound.parsing import parse_letter
from bottlepost.domain.language.refusals import Refusal
from tests.support.letters import SERVICE, fresh
from tests.support.reading import commands_of

MOVE = "friends ukraine 1"


def raw_letter(body, content_type="text/plain; charset=utf-8", header="Subject: Re: a game"):
    head = f"From: ann@example.org\r\n{header}\r\nContent-Type: {content_type}\r\n\r\n"
    return head.encode() + (body if isinstance(body, bytes) else body.encode())


@pytest.mark.parametrize(
    "body",
    [
        f"Hello all,\n\nSorry for the delay. New job, no time!\n{MOVE}",
        f"CAUTION: This message came from outside the company.\nDo not click links.\n\n{MOVE}",
        f"On 31 Jan 2030, Bottlepost wrote:\n> write\n> bottle\n\n{MOVE}",
        f"{MOVE}\n> For example:\nwrite",
        f"{MOVE}\n-- \nresign",
        f"{MOVE}\n\nJames",
        f"{MOVE}\n\nName: Ann Lee",
        f"\ufeff{MOVE.upper()}.\r\n",
        f"{MOVE}; thanks!",
        f"--- External Email ---\n===== CAUTION =====\n{MOVE}",
        f"Sorry I missed the 12:00 deadline. This one is critical:\n{MOVE}",
        f"Fine.\n{MOVE}\nFinn",
        f"{MOVE}\nFind me on LinkedIn",
        f"{MOVE}\nPlease respond by Friday",
        f"{MOVE}\nResponse Team Lead",
        f"{MOVE}\nNew email: ann@work.example",
        f"{MOVE}\nNew Business Manager | ann@work.example",
        f"{MOVE}\nRules apply.",
    ],
)
def test_prose_quotes_and_signatures_round_a_move_are_passed_over(body):
    assert commands_of(raw_letter(body)) == [MOVE]


@pytest.mark.parametrize(
    "quoting",
    [
        "> write",
        "On Thu, 31 Jan 2030 at 12:00, Bob <bob@example.org> wrote:\nwrite",
        "Am 31.01.2030 um 12:00 schrieb Bob:\n\nwrite",
        "-----Original Message-----\nwrite",
        "---------- Forwarded message ---------\nwrite",
        "Begin forwarded message:\n\nwrite",
        "________\nFrom: Bob\nSent: 31 January 2030 12:00\nTo: Ann\n\nwrite",
        "De : Bob\nEnvoyé : jeudi 31 janvier 2030\nÀ : Ann\n\nwrite",
        "Sent from my phone\n\nwrite",
        "-- \nwrite",
    ],
)
def test_command_in_a_quoted_letter_is_never_run(quoting):
    assert commands_of(raw_letter(f"Thanks, I will think about it.\n\n{quoting}\n")) == []


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        ("friends \r\nukraine 1\r\n", "text/plain; format=flowed"),
        ("friends ukr \r\naine 1\r\n", "text/plain; format=flowed; delsp=yes"),
        ("friends\u00a0ukraine 1".encode("cp1252"), "text/plain; charset=utf-8"),
        ("\u201cfriends ukraine 1\u201d".encode(), "text/plain; charset=iso-8859-1"),
        (MOVE.encode("utf-16"), "text/plain; charset=utf-16"),
        (MOVE, "text/plain; charset=no-such-thing"),
        (MOVE, "text/plain; charset=hex"),
        (f"{MOVE}\n-a", "text/plain; charset=punycode"),
        ("<style>p{}</style><p>friends&nbsp;<b>ukraine</b>\n1</p><p>Ann</p>", "text/html"),
        (f"<blockquote>write<blockquote>x</blockquote>write</blockquote>{MOVE}", "text/html"),
        (f'<?xml version="1.0" encoding="utf-8"?><html><body>{MOVE}</body></html>', "text/html"),
    ],
)
def test_any_encoding_gives_the_same_move(body, content_type):
    assert commands_of(raw_letter(body, content_type)) == [MOVE]


@pytest.mark.parametrize(
    ("words", "encoding", "label"),
    [
        ("こんにちは", "iso-2022-jp", "iso-2022-jp"),
        ("こんにちは", "iso-2022-jp", "csISO2022JP"),
        ("Grüße", "utf-7", "utf-7"),
        ("Grüße", "utf-8", "iso-2022-jp"),
        ("Grüße \\ud800", "cp1252", "unicode_escape"),
        ("こんにちは", "shift_jis", "shift_jis"),
        ("Привет", "koi8-r", "koi8-r"),
        ("Grüße", "utf-8", "us-ascii"),
        ("Grüße", "utf-8-sig", "utf-8"),
        ("Grüße", "utf-16-be", "utf-16be"),
        ("Grüße € 5", "cp1252", "no-such-thing"),
    ],
)
def test_any_encoding_gives_the_same_remark(words, encoding, label):
    raw = raw_letter(f"chat {words}".encode(encoding), f"text/plain; charset={label}")
    assert commands_of(raw) == [f"chat {words}"]


@pytest.mark.parametrize(
    "subject",
    ["name Zoë".encode(), "name Zoë".encode("latin-1"), b"=?iso-8859-1?q?name_Zo=EB?="],
)
@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf\r\n"], ids=["as sent", "as saved"])
def test_header_is_read_in_any_encoding_whatever_the_body_is_in(start, subject):
    head = b"From: ann@example.org\r\nSubject: " + subject
    assert commands_of(start + head + b"\r\n\r\nGr\xfc\xdfe") == ["name Zoë"]


def test_html_is_used_where_the_plain_part_ran_its_lines_together():
    message = fresh("ann@example.org", f"{MOVE} On Thursday, Bottlepost wrote: It is your turn")
    message.add_alternative(f"<div>{MOVE}</div><div>On Thursday, we wrote:</div>", subtype="html")
    assert commands_of(message.as_bytes()) == [MOVE]


def test_html_is_used_where_the_plain_part_hid_the_last_move():
    message = fresh("ann@example.org", f"{MOVE}\nwrite    On Thursday, Bottlepost wrote:")
    message.add_alternative(f"{MOVE}<br>write<div>On Thursday, we wrote:</div>", subtype="html")
    assert commands_of(message.as_bytes()) == [MOVE, "write"]


@pytest.mark.parametrize("last_word", ["write.", "stop.", "resign"])
def test_last_word_of_a_wrapped_sentence_is_no_command(last_word):
    sentence = "I am still thinking about this one and cannot decide whether or not I should"
    assert commands_of(raw_letter(f"{sentence}\n{last_word}")) == []
    assert commands_of(raw_letter(f"{sentence}\n\n{last_word}")) == [last_word.rstrip(".")]


def test_address_in_a_signature_is_no_player():
    assert commands_of(raw_letter("new bottle bot bot\n\nann@work.example")) == [
        "new bottle bot bot"
    ]


def test_letter_of_endless_moves_is_refused_as_it_is_read():
    with pytest.raises(Refusal, match="may hold 50 moves"):
        commands_of(raw_letter(("write;" * 40 + "\n") * 2000))


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr><td>" + "a<br>" * 2000 + "<td>b" * 2000,
        '<div style="padding-left:999999em;margin-top:999999em">' + "a<br>" * 20,
    ],
    ids=["columns", "margins"],
)
def test_html_is_not_laid_out_larger_than_it_came(html):
    assert len(html_as_text(html)) < len(html)


def test_half_a_surrogate_pair_is_not_passed_on():
    assert commands_of(raw_letter(b"name +2AA-", "text/plain; charset=utf-7")) == ["name ?"]


def test_attachments_are_not_read():
    message, forwarded = fresh("ann@example.org", "See these."), EmailMessage()
    forwarded.set_content("resign")
    message.add_attachment("write", filename="notes.txt")
    message.add_attachment(forwarded, disposition="inline")
    assert commands_of(message.as_bytes()) == []


def test_subject_is_not_read_in_a_reply():
    assert commands_of(raw_letter("Hello", header="Subject: =?utf-8?q?help?=")) == ["help"]
    assert commands_of(raw_letter("Hello", header="Subject: help\r\nIn-Reply-To: <a@b>")) == []


@pytest.mark.parametrize(
    ("header", "is_automatic"),
    [
        ("Auto-Submitted: auto-replied", True),
        ("Auto-Submitted: No", False),
        ("Return-Path: <>", True),
        ("X-Autoreply: yes", True),
        ("X-Autorespond: away", True),
        ("X-Failed-Recipients: a@b", True),
        ("X-Apple-Action: VACATION", True),
        ("X-Bottlepost-Kind: turn", True),
        ("Precedence: bulk", False),
    ],
)
def test_automatic_mail_is_known_by_its_headers(header, is_automatic):
    assert parse_letter(raw_letter(MOVE, header=header), SERVICE).is_automatic == is_automatic


@pytest.mark.parametrize(
    ("sender", "address"),
    [
        ("Lee, Ann <Ann@Example.org>", "ann@example.org"),
        ('"<bob@example.org>" <ann@example.org>', "ann@example.org"),
        ("ann@example.org (Ann)", "ann@example.org"),
        ("bruno.reply@example.org", "bruno.reply@example.org"),
        ("MAILER-DAEMON@example.org", None),
        ("shop-no-reply@example.org", None),
        ("play+x@localhost", None),
        ("nobody", None),
    ],
)
def test_sender_is_a_persons_address_or_is_not_answered(sender, address):
    letter = parse_letter(f"From: {sender}\r\n\r\nhelp".encode(), SERVICE)
    assert (None if letter.is_automatic else letter.sender) == address


@pytest.mark.parametrize("header", [b"Organization: Caf\xe9", b"Subject: =?utf-7?q?+2AA-?="])
def test_odd_header_does_not_spoil_the_sender(header):
    raw = "From: zoë@example.org\r\n".encode() + header + b"\r\n\r\nhelp"
    assert parse_letter(raw, "play@localhost").sender == "zoë@example.org"
