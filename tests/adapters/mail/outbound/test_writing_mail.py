import html
import re
from io import BytesIO
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from PIL import Image

from bottlepost.adapters.mail.inbound.html_text import html_as_text
from bottlepost.domain.games.bottle.rules import Bottle
from bottlepost.services.mail.inbound.commands import widest_vocabulary
from tests.support.letters import SERVICE, fresh
from tests.support.post import ANN, BOB


@pytest.fixture
def turn(office):
    office.paints = True
    return office.start_with_bots()


def test_turn_is_in_the_order_news_question_board_answers_example_receipt(turn):
    marks = ["You began a turn", "It is your turn", "Please answer by", "NORTH AMERICA"]
    marks += ['Send "friends LAND N"', "For example:", "/games/", "Receipt:"]
    places = [turn.words.index(mark) for mark in marks]
    assert places == sorted(places)


def test_html_shows_an_inline_png_with_alt_text(turn):
    [picture] = [part for part in turn.message.walk() if part.get_content_type() == "image/png"]
    assert f'src="cid:{picture["Content-ID"].strip("<>")}" alt="The board of' in turn.html
    assert Image.open(BytesIO(picture.get_content())).width >= 640


def test_button_fills_in_a_letter_that_plays_even_if_the_plus_part_is_dropped(office, turn):
    link = urlsplit(html.unescape(re.search(r'href="(mailto:[^"]+)"', turn.html)[1]))
    fields = {name: value for name, [value] in parse_qs(link.query).items()}
    assert unquote(link.path) == turn.message["Reply-To"]
    [answer] = office.post(fresh(ANN, fields["body"], SERVICE, fields["subject"]))
    assert answer.kind == "turn"


def test_headers_thread_the_game_and_offer_a_way_out(office, turn):
    reply = turn.reply(turn.example)
    [answer] = office.post(reply)
    first, second = turn.message, answer.message
    assert second["In-Reply-To"] == reply["Message-ID"]
    assert first["References"].split()[0] == second["References"].split()[0]
    assert second["Auto-Submitted"] == "auto-replied"
    assert second["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert len(second["Reply-To"].partition("@")[0]) <= 64
    head = answer.raw.partition(b"\r\n\r\n")[0]
    assert b"\r\nList-Unsubscribe: <https://play.example.org/unsubscribe/u-" in head
    assert b"=?" not in head
    assert answer.raw.isascii()


def test_writers_words_stay_text(office, turn):
    refusal = office.answer(turn, "friends <img src=x>\x1b 1")
    assert "&lt;img src=x&gt;" in refusal.html
    assert "\x1b" not in refusal.text
    head = "From: bob@example.org\r\nMessage-ID: <=?utf-8?q?a=0D=0ABcc:_eve?=@b>\r\n\r\n"
    office.receive_raw(f"{head}help".encode())
    [answer] = office.deliver()
    assert b"eve" not in answer.raw.partition(b"\r\n\r\n")[0]


def test_no_letter_reads_as_a_command_when_quoted_bare(office):
    table = office.open_table()
    letters = [*table.values(), office.write(BOB, "help"), office.write(ANN, "new bottle bot bot")]
    letters += [office.answer(table[ANN], text) for text in ("help", "rules", "games", "resign")]
    vocabulary = widest_vocabulary(Bottle())
    for letter in letters:
        lines = [*letter.text.splitlines(), *html_as_text(letter.html).splitlines()]
        assert [line for line in lines if vocabulary.begins_commands(line)] == []
        assert [line for line in letter.text.splitlines() if len(line) > 72 and " " in line] == []
