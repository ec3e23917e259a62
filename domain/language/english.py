"""The everyday words round a move, by what they do in a sentence. `lexicon.py` has the notation."""

from enum import StrEnum, auto
from functools import cache

from bottlepost.domain.language.lexicon import Lexicon


class Role(StrEnum):
    FILLER = auto()
    # Harmless in an order, but the making of an idiom without one: "all good", "poor me".
    FLOURISH = auto()
    COURTESY = auto()
    # "I will", "please": what comes with it is meant to be done.
    INTENT = auto()
    ACT = auto()
    AGAIN = auto()
    SAME = auto()
    TO = auto()
    FROM = auto()
    AT = auto()
    FOR = auto()
    LANDMARK = auto()
    # It ends the clause that corrects: "Draw D instead".
    INSTEAD = auto()
    BESIDES = auto()
    # These end a clause.
    AND = auto()
    BUT = auto()
    REASON = auto()
    CORRECTION = auto()
    # A correction that takes a move back even if no other follows.
    RETRACTION = auto()
    # These correct only where a move follows: "200, no, 300".
    HESITATION = auto()

    # These make a clause something less than an order.
    STATEMENT = auto()
    NEGATION = auto()
    # What has been, what could be, or what someone holds, likes or keeps back.
    COMMENT = auto()
    SOMEONE_ELSE = auto()
    QUESTION = auto()
    CONDITION = auto()
    DOUBT = auto()


BREAKS = frozenset(
    {Role.AND, Role.BUT, Role.REASON, Role.CORRECTION, Role.RETRACTION, Role.HESITATION}
)
DIRECTIONS = frozenset({Role.TO, Role.FROM, Role.AT})

_DAYS = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"

ROLES: dict[str, str] = {
    Role.FILLER: """
        a, an, i, i am, we, we are, me, my, your, our, us, myself, it, them, him, her, his, their,
        of, with, by, this, these, those, that, some, any, just, only, simply, straight, right,
        directly, now, here, over, out, up, down, off, away, along, ahead, back, exactly,
        definitely, obviously, naturally, certainly, of course,
        that is what i meant|mean|want|wanted, times, possible, allowed, anything, anybody, anyway,
        for later, all, each, both, 1 of, own, quickly, quietly, happily, gladly, reluctantly,
        sadly, alas, unfortunately, regretfully, carefully, for now, for|from|by me|us, of mine,
        today, anyone, this time|turn|round|go|1, for this turn|round|1, for moment, at moment,
        as usual|always|a|my, first, second, third, last, final, finally, lastly, firstly, secondly,
        other, turn, action, move, choice, answer, decision, order, go, to start|begin|finish with?,
        for starters, for a start|change, it is, that is it|all, it is then, =, /, *, $, well then,
        right then, ok then, go on then, alright, all right,
        no choice|option|problem|worries|brainer|doubt|question, why not, what heck|hell|else,
        i think|guess|suppose|reckon, i am afraid, if possible, if i can|may|must, if you please,
        if that is ok|okay|allowed|alright|fine|legal|possible, if you would|can|will,
        if you do not mind, if i get|win it|1|auction|bid?, when i win|get there?, at once,
        right away|now, as planned|promised|agreed, is better|best
    """,
    Role.FLOURISH: """
        well, very, really, quite, better, best, plenty, nicely, little, good, nice, old, poor,
        trusty, lovely, humble, modest, cheeky, quick, oh, ah, wow, yay, lol, haha, ha, sigh, meh
    """,
    Role.COURTESY: f"""
        hi|hiya|hello|hey|dear|greetings there|all|everyone|folks|guys|again?,
        good? morning|afternoon|evening all|everyone|folks?, thanks|thx|ta|cheers|ty a? lot?,
        thank you, many thanks, kind|best|warm? regards, best wishes, all best, sincerely, yours,
        good luck, gl, gg, por favor, merci, danke, cannot wait, take care, nothing personal,
        over|back to you, your turn|move|go|round, mate, folks, everyone,
        see|talk|speak|catch to? you? all? later|soon|tomorrow|tonight|{_DAYS}, apologies,
        sorry|apologies for|about|all|everyone|folks|partner|to, sent from my,
        have a good|great|nice|lovely weekend|evening|day|week|night|1, nice 1, sorry both,
        your call, come on, i will be back, well played|done, good game|move|1|idea, all good,
        oh no|dear, i see, write back, my bad for, no hard feelings
    """,
    Role.INTENT: """
        i|we will|shall, will, lets, let us|me, please, pls, plz, kindly, i|we would? like to,
        i|we? would like|love|prefer|rather|better to?, i|we want|wish|choose|decide|intend to,
        i|we? am|are? going|gonna to, gonna, wanna, i|we will|shall have to?, will have to be?,
        i|we? have|has|got to, have got to, gotta, must, had better, i|we? may|might as well,
        time to|for, i have decided to|on?, decided to|on, happy to, i|we will|shall be,
        my move|choice|answer|turn|play|order|action|response|call|bid|lead is|will be?,
        it will|must|shall be, give me, gimme, put me down for, go for|with, opt for, i vote, i say,
        i should like to?, i would sooner, i feel like, here is|goes|comes, may i have,
        can|could i have|get|take, can|could|would you, i am for, mine is,
        here is|are my move|choice|answer|turn|order, my move|choice|answer|turn|order :
    """,
    Role.ACT: """
        put, place, play, send, make, take, use, do, get, add, lay, drop, throw, toss, chuck, stick,
        pop, bung, plonk, slap, set, give, pick, choose, select, grab, try, start, begin, open,
        finish, end, continue, spend, pay, bring, push, shift, slide, nudge, bump, head, drive,
        deploy, commit, assign, allocate, invest, offer, burn, sacrifice, dump, ditch, shed,
        get rid of, go, goes, come, be, stack, pile, load, slot, park, plant, fire, launch, join,
        settle, establish, station, position, dispatch, ship, sail, fly, post, lob, fling, hit,
        cough up, email, mail, airmail, tag along, part with, contribute, follow, provide, produce,
        stop, become, take|have a look
    """,
    Role.AGAIN: "again, another, once more, 1 more time, same again, repeat",
    Role.SAME: "there, same, in? same place|spot|1, on top, on top of it|that, likewise, ditto",
    Role.TO: "to, into, onto, unto, towards, >, ->, -->, =>, \u2192",
    Role.FROM: "from, off of, out of",
    Role.AT: "in, on, at, inside, upon, at bottom|top|foot of",
    Role.FOR: "for",
    Role.LANDMARK: """
        above, under, below, beneath, underneath, beside, next to, on top of, between, behind, via,
        ahead of, in front of, through, past, beyond, near, against
    """,
    Role.BESIDES: "too, as well, in addition, extra, more",
    Role.INSTEAD: "instead, after all",
    Role.AND: """
        and, then, &, +, plus, also, next, followed by, after that|which, afterwards, and so|after
    """,
    Role.BUT: "but, so, therefore, hence, though, although, however, yet, still",
    Role.REASON: """
        because, cos, coz, cause, since, as, so that|as, in order to, which, before, while, whilst,
        where, seeing, given, hoping, and hope|see|pray|let, just in case, despite, who
    """,
    Role.CORRECTION: """
        correction, on reflection, thinking about it, come to think of it, edit, typo, oops, whoops,
        i mean|meant, i mean|meant to say|write|type?, meant, make that,
        was|is meant for|to?, should have been,
        that? should be|read|say, that should have been, my mistake, my bad, or rather, or better,
        better yet|still, change that|it to, change first|second|last 1? to, update,
        other way round|around, i misread|miscounted|mistyped, what am i doing|saying|thinking,
        who am i kidding
    """,
    Role.RETRACTION: """
        scratch|scrap|strike|ignore|forget|cancel|disregard|belay|delete that|this|it|above,
        scratch, scrap, ignore, disregard, changed|change of? my? mind|heart|plan|plans,
        on second|2 thought|thoughts, second thoughts, no wait, wait no?, hang|hold on, actually no,
        no actually, never mind, nevermind, nvm, take that back, only|just joking|kidding, jk,
        wrong 1|card|number|move|suit|colour|color, do not play|send|do that|this|it
    """,
    Role.HESITATION: """
        no, nope, nah, actually, sorry, rather, in fact, make it, hmm, hm, hmmm, um, er, erm, uh,
        eh, ps, p . s, argh, doh, gah, ugh, or no, oh go on then?
    """,
    Role.STATEMENT: "is, are, am, want, need, fancy, prefer, can go, it can, gets, deserves",
    Role.NEGATION: """
        not, never, nor, neither, without, skip, forgo, forego, avoid, do|will|shall not,
        i|we would rather|prefer not to?, not going to, no need to|for, not bother with?, no more,
        do|will|shall? not want|need|wish to?, instead of, rather than, leave out, nobody, no 1,
        cannot, except, other than, apart from,
        all|any|anything|everything|anyone|anybody|everyone but
    """,
    Role.COMMENT: """
        was, were, had, did, been, has, have, got, hold, held, can, could, would, should, sent,
        took, taken, made, went, gone, said, told, thought, saw, seen, won, lost, gave, drew, led,
        paid, kept, wrote, forgot, knew, came, ran, already, earlier, yesterday, ago, used to,
        last time|turn|round|night|week|year|game|hand|deal|trick|era, previous, previously,
        next time|turn|round|year|game|era, usually, always, normally, keep, save, hang|hold on to,
        hold onto, hang onto, leave, protect, love, hate, wish, hope, bet, know, see, notice,
        expect, remember, regret, miss, look, seem, sound, mean, like, may, stuck, explain,
        understand, about, tell, show, pass this|it|that on, give up
    """,
    Role.SOMEONE_ELSE: "he, she, they, you, someone, somebody, partner",
    Role.QUESTION: """
        what, why, how, whose, whether, does, wonder, remind me, question, send me|us, resend
    """,
    Role.CONDITION: """
        if, unless, otherwise, depend, provided, assuming, suppose, supposing, in case, when, once,
        until, till, or, either, as|so long as, only if
    """,
    Role.DOUBT: f"""
        maybe, perhaps, possibly, probably, might, i may, not sure|certain|decided|ready, unsure,
        torn, undecided, tempted, tempting, lean, thinking, think about|it|of,
        let me think|see|check|look, consider, ponder, mull, debate, decide, dunno, no idea,
        not yet, do not know, sleep on it, get|come back to you, cannot decide|choose|tell|say,
        let me do|have, bear with me, later, soon, shortly, tonight, tomorrow, this evening,
        this afternoon|weekend, in morning, at|over weekend, next week, {_DAYS}, after work|dinner,
        to follow, in a bit|while|minute|moment, more time, out of office, automatic reply,
        auto reply, on holiday|vacation|leave, away until, give me a minute|moment|day|sec|while,
        minutes, 1|2|3|5|10 min|sec, hours, days, weeks, hypothetically, not a? move yet,
        not my move,
        will send|make|choose|pick|do my? move|choice|answer|it? when|after|afterwards|once|as,
        will answer|reply|choose, when|once i, as soon as i, anything yet, just yet, note to self,
        no move yet, just a|1 second|moment|minute|sec, nothing yet, leave it with me,
        will look|check, rethink, double check
    """,
}


@cache
def english() -> Lexicon:
    return Lexicon(ROLES)
