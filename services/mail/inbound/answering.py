"""Reading a letter, acting on it, and working out its answers."""

from dataclasses import dataclass
from datetime import timedelta

from bottlepost.domain.games import rules_named
from bottlepost.domain.language.prose import listed, quoted
from bottlepost.domain.language.refusals import InvalidInput, Refusal
from bottlepost.services.accounts.access import AccessControl
from bottlepost.services.accounts.time_zones import name_of_offset
from bottlepost.services.mail.inbound.commands import COMMANDS
from bottlepost.services.mail.inbound.exchange import Exchange
from bottlepost.services.mail.inbound.game_commands import MovesRefused
from bottlepost.services.mail.inbound.router import Router
from bottlepost.services.mail.inbound.sender import Sender, Senders, UnknownSender, WrongToken
from bottlepost.services.mail.parsing.scanning import commands_of
from bottlepost.services.mail.parsing.vocabulary import Vocabulary
from bottlepost.services.store import ports
from bottlepost.services.store.repository import GameRepository
from bottlepost.services.values.incoming import Incoming
from bottlepost.services.values.postings import Asking, Help, Note, Update
from bottlepost.services.values.questions import NewAlias, NewGame

NOTHING_CHANGED = "Nothing was played or changed."
WRONG_TOKEN = (
    "Your letter carries a code that we did not issue, or one that no longer counts. "
    'Reply to the latest letter of your game, or write "games" in a fresh letter.'
)
FORGED = (
    "A letter in your name failed its domain's DMARC check, so it may not be yours. If it was, "
    "send it again through your usual mail service."
)
# An out-of-office that bears no mark of being one would otherwise answer us for ever.
MOST_PROSE_ANSWERED = 2
# The same for one whose letters cannot be read, with room for a person who keeps mistyping.
MOST_UNREAD_ANSWERED = 25
IN_A_ROW_FOR = timedelta(days=3)


@dataclass(frozen=True, kw_only=True)
class Answering:
    transactions: ports.Transactions
    directory: ports.Directory
    lobby: ports.Lobby
    tallies: ports.Tallies
    games: GameRepository
    access: AccessControl
    router: Router
    senders: Senders
    clock: ports.Clock

    def exchange(self, letter: Incoming, sender: str) -> Exchange:
        exchange = self._exchange(letter, sender)
        if exchange.preface:
            for kind in ("prose", "unread"):
                self.tallies.clear(_in_a_row(kind, exchange))
        elif not self._counts_within("unread", exchange, MOST_UNREAD_ANSWERED):
            exchange.take_back()
        return exchange

    def _counts_within(self, kind: str, exchange: Exchange, most: int) -> bool:
        key = _in_a_row(kind, exchange)
        if self.tallies.count(key, exchange.now) >= most:
            return False
        self.tallies.add(key, exchange.now, exchange.now + IN_A_ROW_FOR)
        return True

    def _exchange(self, letter: Incoming, sender: str) -> Exchange:
        now = self.clock()
        if self.access.shuts_out(sender):
            return Exchange(Sender(sender), None, now)
        if letter.is_forged:
            exchange = Exchange(Sender(sender), None, now)
            if self.directory.owner_of(sender):
                exchange.answer(refusal_note(), FORGED, NOTHING_CHANGED)
            return exchange
        match writer := self.senders.identify(sender, letter.token):
            case WrongToken():
                exchange = Exchange(Sender(sender), letter.message_id, now)
                exchange.answer(refusal_note(), WRONG_TOKEN, NOTHING_CHANGED)
            case UnknownSender(known):
                exchange = Exchange(Sender(known), None, now)
                if self.senders.may_ask_about(known, sender, now):
                    exchange.ask(NewAlias(alias=sender))
            case Sender(address) if self.access.shuts_out(address):
                exchange = Exchange(Sender(sender), None, now)
            case Sender():
                exchange = Exchange(writer, letter.message_id, now)
                self._read(exchange, letter)
                self._note_zone(writer, letter)
        return exchange

    def _note_zone(self, writer: Sender, letter: Incoming) -> None:
        """Take the time zone from this letter, unless the player has chosen one."""
        player = self.directory.owner_of(writer.address)
        if player and writer.is_proven and letter.offset is not None:
            self.directory.set_zone(player, name_of_offset(letter.offset), is_chosen=False)

    def _read(self, exchange: Exchange, letter: Incoming) -> None:
        if letter.fault:
            return exchange.answer(refusal_note(), letter.fault, NOTHING_CHANGED)
        try:
            commands = commands_of(letter, self._vocabulary(exchange))
        except Refusal as refusal:
            return self._refuse(exchange, refusal, about_game=True)
        if not commands:
            return self._answer_prose(exchange)
        exchange.preface = (f"We read {listed(quoted(str(each)) for each in commands)}.",)
        try:
            with self.transactions.writing():
                return self.router.carry_out(exchange, commands)
        except MovesRefused as refused:
            return self._refuse(exchange, refused.refusal, about_game=True)
        except Refusal as refusal:
            return self._refuse(exchange, refusal, about_game=False)

    def _vocabulary(self, exchange: Exchange) -> Vocabulary:
        """Only the writer's own games have moves: from anyone else, "Call me" is prose."""
        writer = exchange.writer
        is_answer = writer.question is not None
        if game := self.games.find(writer.game or ""):
            return Vocabulary(COMMANDS, [game.rules], is_answer, game.names)
        if writer.question and isinstance(writer.question.matter, NewGame):
            return Vocabulary(
                COMMANDS, [rules_named(writer.question.matter.request.kind)], is_answer
            )
        player = self.directory.owner_of(writer.address)
        running = self.lobby.games_of(player, unfinished=True, limit=20) if player else []
        return Vocabulary(
            COMMANDS, list({self.games.load(each).rules for each in running}), is_answer
        )

    def _answer_prose(self, exchange: Exchange) -> None:
        if not self._counts_within("prose", exchange, MOST_PROSE_ANSWERED):
            return
        found_none = "We found no command at the top of your letter."
        if exchange.writer.is_proven:
            self._refuse(exchange, InvalidInput(found_none), about_game=True, is_brief=True)
        else:
            exchange.answer(Help(kind=None), found_none)

    def _refuse(
        self, exchange: Exchange, refusal: Refusal, *, about_game: bool, is_brief: bool = False
    ) -> None:
        exchange.take_back()
        question, said = exchange.writer.question, f"{refusal.message} {NOTHING_CHANGED}"
        if question and question.answer is None and not question.has_lapsed(exchange.now):
            exchange.answer(Asking(question=question.id, is_refusal=True), said)
        elif about_game and (seat := self._game_to_show(exchange.writer)):
            game, player = seat
            update = Update(game=game, player=player, is_refusal=True, is_brief=is_brief)
            exchange.answer(update, said)
        else:
            exchange.answer(refusal_note(), said, 'Reply with "help" for what you can send.')

    def _game_to_show(self, writer: Sender) -> tuple[str, str] | None:
        """The game of the letter that was answered, or the only one that waits for the writer."""
        player = self.directory.owner_of(writer.address)
        if player is None:
            return None
        ids = [writer.game] if writer.game else self.lobby.games_of(player, unfinished=True)
        games = [game for game in map(self.games.find, ids) if game]
        seats = {game.id: game.seat_of(player) for game in games}
        shown = [
            game.id
            for game in games
            if seats[game.id] is not None and (writer.game or seats[game.id] in game.waiting)
        ]
        return (shown[0], player) if len(shown) == 1 else None


def _in_a_row(kind: str, exchange: Exchange) -> str:
    # Anyone can forge a letter with no token, so those count apart.
    return f"{kind}:{exchange.writer.is_proven}:{exchange.writer.address}"


def refusal_note() -> Note:
    return Note(title="We could not act on your letter", is_refusal=True)
