"""An HTML part as the lines that its writer saw."""

import re

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml.html import HtmlElement, HTMLParser, document_fromstring

# Commands stand at the top, so nothing is lost by not laying out the rest of a huge part.
LONGEST_HTML = 300_000
MOST_ELEMENTS = 5000

_IMAGE_DATA = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=\s]+")
# The parser ends these two at a paragraph, where a browser goes on striking out.
_STRIKE = re.compile(r"(?<=<)(/?)(?:s|strike)(?=[\s>])", re.IGNORECASE)
# Laying out columns, indents and margins would let a small letter cost gigabytes.
_INDENTING = {"table", "tr", "td", "th", "ul", "ol", "li", "dl", "dd", "blockquote"}
_HARMLESS_STYLE = re.compile(r"(?<![\w-])(?:display:none|white-space:[a-z-]+)")
_NO_MARGIN = re.compile("margin(?:-bottom)?:0")
# Apple Mail's is left out, since people often type inside it.
_SIGNATURES = {"gmail_signature", "moz-signature", "Signature", "ms-outlook-mobile-signature"}
# Private characters that hold a place through the layout, which drops a lone no-break space.
_SIGNATURE_MARK, _SPACE_MARK = "\ue000", "\ue001"
# The relaxed profile puts spaces round every span, even inside a word.
_CONFIG = ParserConfig(css=CSS_PROFILES["strict"])


def html_as_text(html: str) -> str | None:
    """Without what is struck out, and with a line of `>` for each quote. None if it has no text."""
    source = _STRIKE.sub(r"\1del", _IMAGE_DATA.sub("", html)[:LONGEST_HTML])
    root = document_fromstring(
        f"<br>{source}".encode(errors="replace"), HTMLParser(encoding="utf-8")
    )
    has_text = bool(root.text_content().strip())
    struck_classes, elements = _struck_classes(root), [root]
    for _ in range(MOST_ELEMENTS):
        if elements:
            _simplify(element := elements.pop(), struck_classes)
            elements += element.iterchildren("*", reversed=True)
    for element in elements:
        element.getparent().remove(element)
    text = Inscriptis(root, _CONFIG).get_text().replace(_SPACE_MARK, " ")
    return _with_signature_marked(text) if has_text else None


def _simplify(element: HtmlElement, struck_classes: set[str]) -> None:
    style = "".join(element.get("style", "").lower().split())
    names = {element.get("id"), *element.get("class", "").split()}
    element.attrib.clear()
    if element.tag == "del" or "line-through" in style or names & struck_classes:
        element.clear(keep_tail=True)
    # Gmail indents with a block quote that has no border.
    elif element.tag == "blockquote" and "40px;border:none" not in style:
        element.clear(keep_tail=True)
        element.text = ">"
    elif names & _SIGNATURES:
        element.text = _SIGNATURE_MARK + (element.text or "")
    elif element.text and "\xa0" in element.text and element.text.isspace():
        element.text = _SPACE_MARK
    if kept := _HARMLESS_STYLE.findall(style):
        element.set("style", ";".join(kept))
    # Outlook's paragraphs are lines, with no gap between them.
    is_line = element.tag == "p" and ("MsoNormal" in names or _NO_MARGIN.search(style))
    if is_line or element.tag in _INDENTING:
        element.tag = "div"


def _struck_classes(root: HtmlElement) -> set[str]:
    rules = (rule for sheet in root.iter("style") for rule in (sheet.text or "").split("}"))
    selectors = (rule.rpartition("{")[0] for rule in rules if "line-through" in rule.lower())
    return {name for each in selectors for name in re.findall(r"[.#]([\w-]+)\s*(?:,|$)", each)}


def _with_signature_marked(text: str) -> str:
    """With nothing above it, the writer has typed inside their signature."""
    above, mark, below = text.partition(_SIGNATURE_MARK)
    return f"{above}\n--\n{below}" if mark and above.strip() else above + below
