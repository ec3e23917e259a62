"""Laying a letter out as text and as HTML. Each is complete without the other."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from bottlepost.adapters.files.rule_pages import rules_html, rules_paragraphs
from bottlepost.adapters.mail.outbound.inert import Inert
from bottlepost.projections.boards import INDENT, board_alt, board_text
from bottlepost.projections.letters.letter import Letter
from bottlepost.projections.presenter import Choice

WHOLE_TURN = "Or, to save letters:"
ATTACHED = (
    'The score sheet and the record are attached. With the record, "bottlepost audit" checks '
    "every shuffle and move, and any receipt from these letters."
)

_TEMPLATES = Environment(
    loader=PackageLoader("bottlepost.adapters.mail.outbound"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Trimmings:
    """What goes round a letter's content: where replies go, and what it links to."""

    reply_to: str
    token: str | None
    links: dict[str, str]
    has_record: bool = False


def as_text(letter: Letter, trimmings: Trimmings) -> str:
    inert = Inert(letter.rules)
    blocks = [inert.paragraph(paragraph) for paragraph in letter.news]
    blocks += map(inert.quotation, letter.talk)
    if letter.shows_rule_page and letter.rules:
        paragraphs = rules_paragraphs(letter.rules.kind)
        blocks += [inert.paragraph(each, "  " * each.startswith("- ")) for each in paragraphs]
    blocks.append(inert.paragraph(" ".join(letter.question)))
    blocks.append("\n".join(inert.paragraph(line, INDENT) for line in letter.lines))
    if letter.scene:
        blocks.append(inert.block(board_text(letter.scene)))
    blocks.append("\n".join(inert.paragraph(_offer(each), INDENT) for each in letter.choices))
    if letter.example:
        blocks.append(f"For example: {letter.example}")
    if letter.whole_turn:
        # Not wrapped, so that it can be copied.
        blocks.append(f"{WHOLE_TURN} {letter.whole_turn}")
    blocks.append("\n".join(inert.paragraph(tip, INDENT) for tip in letter.tips))
    blocks += [inert.paragraph(paragraph) for paragraph in _advice(letter, trimmings)]
    footer = [f"{label}:\n{value}" for label, value in trimmings.links.items()]
    footer += [f"{label}:\n{value}" for label, value in _proofs(letter, trimmings).items()]
    return "\n\n".join([*filter(None, blocks), "\n".join(["-- ", *footer])]) + "\n"


def as_html(letter: Letter, trimmings: Trimmings, picture_url: str) -> str:
    inert, rules = Inert(letter.rules), letter.rules if letter.shows_rule_page else None
    return _TEMPLATES.get_template("letter.html").render(
        letter=letter,
        inert=inert.line,
        whole_turn=WHOLE_TURN,
        picture_url=picture_url,
        alt=board_alt(letter.scene) if letter.scene else "",
        board=inert.block(board_text(letter.scene)) if letter.scene else "",
        rule_page=rules_html(rules.kind, picture_url) if rules else "",
        choices=[(each.usage, _continuing(each.meaning)) for each in letter.choices],
        buttons=[(reply, _mailto(reply, letter, trimmings)) for reply in letter.buttons],
        advice=_advice(letter, trimmings),
        links=trimmings.links,
        proofs=_proofs(letter, trimmings),
    )


def _offer(choice: Choice) -> str:
    return f'Send "{choice.usage}": {_continuing(choice.meaning)}'


def _continuing(sentence: str) -> str:
    # Placeholders such as N and LAND keep their capitals.
    return sentence[0].lower() + sentence[1:] if sentence[1:2].islower() else sentence


def _advice(letter: Letter, trimmings: Trimmings) -> list[str]:
    return [*letter.advice, *[ATTACHED] * trimmings.has_record]


def _proofs(letter: Letter, trimmings: Trimmings) -> dict[str, str]:
    proofs = {
        "Commitment": letter.commitment,
        "Receipt": letter.receipt,
        "Reply code, which is yours alone": trimmings.token,
    }
    return {label: value for label, value in proofs.items() if value}


def _mailto(reply: str, letter: Letter, trimmings: Trimmings) -> str:
    reply = reply.replace("; ", "\r\n")
    # The token goes in the body too, for servers that drop the plus part of an address.
    body = f"{reply}\r\n\r\n-- \r\n{trimmings.token}" if trimmings.token else reply
    fields = urlencode({"subject": f"Re: {letter.subject}", "body": body}, quote_via=quote)
    return f"mailto:{quote(trimmings.reply_to, safe='@')}?{fields}"
