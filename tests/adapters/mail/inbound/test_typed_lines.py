"""What the adapter takes for the writer's own lines, whatever they then mean."""

import pytest

from bottlepost.adapters.mail.inbound.parsing import parse_letter
from tests.support.letters import SERVICE, fresh
from tests.support.paths import FIXTURES
from tests.support.post import ANN

MOVE = "friends ural 2"


def saved(name):
    return parse_letter((FIXTURES / "mail" / f"{name}.eml").read_bytes(), SERVICE)


def own(letter):
    [lines] = letter.readings
    return "\n".join(line for line in lines if not line.startswith(">")).strip()


def typed(plain, html=None):
    message = fresh(ANN, plain)
    if html is not None:
        message.add_alternative(html, subtype="html")
    return own(parse_letter(message.as_bytes(), SERVICE))


def headed(headers):
    return parse_letter(f"{headers}\nFrom: {ANN}\n\n{MOVE}".encode(), SERVICE)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("joined-move", f"chat good luck all\n{MOVE}"),
        ("joined-whisper", "chat good luck all\nwhisper bob let us both go after cy"),
        ("struck-out-move", MOVE),
        ("struck-out-number", "find ural 2"),
        ("smime-opaque", MOVE),
        ("smime-opaque-streamed", MOVE),
        ("smime-detached", MOVE),
        ("pgp-clear-signed", f"- {MOVE}"),
    ],
)
def test_letter_reads_as_its_writer_saw_it(name, text):
    assert own(saved(name)) == text


@pytest.mark.parametrize("name", ["smime-encrypted", "pgp-inline-encrypted", "pgp-mime-encrypted"])
def test_writer_of_an_encrypted_letter_is_told_why_it_is_not_read(name):
    assert "is encrypted" in saved(name).fault


def test_signed_letter_that_is_cut_short_is_not_read_in_part():
    raw = (FIXTURES / "mail" / "smime-opaque.eml").read_bytes()
    head, blank, body = raw.partition(b"\n\n")
    for length in range(len(body) // 8):
        letter = parse_letter(head + blank + body[:length], SERVICE)
        assert letter.fault or own(letter) == MOVE


@pytest.mark.parametrize(
    "html",
    [
        "<del>write</del>",
        "<STRIKE>write</STRIKE>",
        "<s><p>write</p></s>",
        '<span style="TEXT-DECORATION: underline line-through"><b>write</b></span>',
        "<style>p {margin: 0} span.gone {text-decoration: line-through}</style>"
        '<span class="big gone">write</span>',
    ],
)
def test_struck_out_html_is_not_read_from_either_part(html):
    assert typed(f"write\n{MOVE}", f"{html}<div>{MOVE}</div>") == MOVE
    assert typed("write", html) == ""


@pytest.mark.parametrize("struck", ["~~peru 1~~ ", "".join(f"{c}\u0336" for c in "peru 1")])
def test_struck_out_plain_text_is_not_read(struck):
    assert typed(f"friends {struck}ural 2") == MOVE


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<div>play AS</div><div>JD</div>", "play AS\nJD"),
        ("play AS<div>JD</div>", "play AS\nJD"),
        ("<div>play AS<br></div><div>JD<br></div>", "play AS\nJD"),
        ("<div>play AS</div><div><br></div><div>JD</div>", "play AS\n\nJD"),
        ("<div>play AS</div><div>&nbsp;</div><div>JD</div>", "play AS\n\nJD"),
        ("<p class=MsoNormal>play AS</p><p class=MsoNormal>JD</p>", "play AS\nJD"),
        ("<html><head><title>write</title></head><body>pl<span>ay</span> AS", "play AS"),
        ('play AS<div style="display: none">write</div>', "play AS"),
        ('<blockquote style="margin:0 0 0 40px;border:none">play AS</blockquote>', "play AS"),
        ('play AS<div class="gmail_signature">JD</div>', "play AS"),
        ('<div class="gmail_signature">play AS</div>', "play AS"),
    ],
)
def test_html_has_the_lines_and_gaps_that_it_shows(html, text):
    assert typed("Please see the HTML.", html) == text


@pytest.mark.parametrize("html", ["<div>chat hi\nwhisper bob go</div>", "", "<img src=x>"])
def test_plain_part_is_read_where_the_html_has_lost_its_lines(html):
    assert typed("chat hi\nwhisper bob go", html) == "chat hi\nwhisper bob go"


def test_quote_that_only_the_plain_part_marks_is_a_quote():
    assert typed(f"{MOVE}\n> write", f'{MOVE}<div style="color:blue">write</div>') == MOVE


@pytest.mark.parametrize(("first", "second"), [("plain", "html"), ("html", "plain")])
def test_parts_that_are_no_alternatives_are_all_read(first, second):
    message = fresh(ANN, "")
    message.set_content(f"<html><body>{MOVE}</body></html>" if first == "html" else MOVE, first)
    message.add_attachment("write", second, disposition="inline")
    assert own(parse_letter(message.as_bytes(), SERVICE)).split() == [*MOVE.split(), "write"]


@pytest.mark.parametrize(
    "rest",
    [
        "This e-mail and any attachments\nare confidential. If you pass it on, stop.",
        "NOTICE: The information in this message may be privileged.\nwrite",
        "Please consider the environment before printing",
        "Von meinem iPhone gesendet\n\nwrite",
        "Le lun. 15 nov. 2021 à 19:42, Bob <bob@example.org>\na écrit :\nwrite",
        "On Mon, 15 Nov 2021 at 19:42, Bottlepost <\nplay@example.org> wrote:\n> write",
    ],
)
def test_footers_and_introductions_to_quotes_are_left_out(rest):
    banner = "CAUTION: This email originated from outside of the company."
    assert typed(f"{banner}\n{MOVE}\n\n{rest}") == MOVE


def test_job_title_and_numbers_under_a_name_are_left_out():
    letter = f"{MOVE}\nThanks,\nAnn Lee"
    assert typed(f"{letter}\nHead of Sales\nTel 020 7946 0000") == letter
    assert typed(f"{MOVE}\nThanks,\n______\nANN LEE\nPlease write") == f"{MOVE}\nThanks,"


@pytest.mark.parametrize("signature", ["Sent from my phone", "-- \nAnn", "Thanks\nAnn\nAcme Ltd"])
def test_postscript_below_a_signature_is_kept(signature):
    assert typed(f"pub\n{signature}\n\nPS make that gate").endswith("\nPS make that gate")


@pytest.mark.parametrize(
    "text",
    [
        "whisper bob: this message is confidential\nwrite",
        "Hi\nThanks!\nPlay AS\nPlay KS",
        "~~~~~~\nwrite\n~~~~~~",
    ],
)
def test_own_lines_that_look_like_trimmings_are_kept(text):
    assert typed(text) == text


@pytest.mark.parametrize(
    "name", ["auto-reply-precedence", "auto-reply-inbox-rule", "complaint-report", "list-notice"]
)
def test_machines_letter_is_automatic(name):
    assert saved(name).is_automatic


@pytest.mark.parametrize(
    ("headers", "is_automatic"),
    [
        ("Precedence: auto_reply", True),
        ("Subject: Out of Office: your turn", True),
        ("Subject: [EXT] Réponse automatique : your turn", True),
        ("Subject: Re: Automatic reply: your turn", False),
        (f"X-MS-Exchange-Inbox-Rules-Loop: {ANN}", True),
        ("X-MS-Exchange-Inbox-Rules-Loop: operator@example.org", False),
        ("List-Id: <play.example.org>", False),
        ("From: club-admin@example.org", False),
    ],
)
def test_person_is_not_taken_for_a_machine_on_the_way(headers, is_automatic):
    assert headed(headers).is_automatic == is_automatic


def test_gateways_tag_is_no_part_of_the_subject():
    assert saved("tagged-subject").subject == "new bottle bot bot"
    assert headed("Subject: ***SPAM*** EXTERNAL: help").subject == "help"
    assert headed("Subject: [EXTERNAL] Re: help").subject == ""
