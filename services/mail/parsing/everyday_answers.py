"""A yes or a no in everyday words. A wrong one costs more than asking again, so either
needs every word accounted for."""

import re
from collections.abc import Iterator

from bottlepost.domain.language.words import tidy
from bottlepost.services.mail.parsing.new_game import game_in

_I_AM = r"(?:i am|we are) (?:definitely |totally |so |all |always |still )?"
_GLAD = r"(?:(?:i )?(?:am|would be) )?(?:happy|glad|delighted)"
_I_WILL = r"(?:i )?(?:am going to |will |must |would )?(?:have to )?"
_THIS_ONE = r"(?:this(?: one| time| game| round)?|it|you|the (?:game|invit\w+))(?: a?round)?"
_PLAY = rf"(?:play|join(?: in)?|take part)(?: {_THIS_ONE})?"
# The first that fits is taken, so an idiom stands above the words of which it is made.
_PHRASES = {
    "pleasantry": r"no (?:problem|worries)|can ?not wait|you (?:all|both|guys)"
    r"|(?:with|by|for|to) (?:me|you)|look(?:ing)? forward(?: to (?:it|this|playing|the game))?"
    r"|(?:thanks|thank you)(?: so much| very much| a lot)?(?: for (?:the invit\w+|asking"
    r"|inviting|including|thinking of)(?: me)?)?|see you(?: there| soon)?|have fun|let us go"
    r"|good (?:luck|morning|afternoon|evening)|that is (?:fine|great)",
    "refusing": r"(?:count|leave) me out|no thanks|no thank you",
    "declining": r"(?:i am|we are) out|(?:go (?:on|ahead) |play )?"
    rf"without me|{_I_WILL}(?:(?:pass|decline|skip)(?: on)?(?: {_THIS_ONE})?|sit {_THIS_ONE} out)"
    rf"|(?:i )?(?:can ?not|will not be able to|am unable to)(?: make it| do it| {_PLAY})?"
    r"|(?:maybe |perhaps )?(?:next|another|some other) time|(?:i am )?(?:too busy|not interested)"
    rf"|i do not (?:want to(?: {_PLAY})?|have (?:the )?time)",
    "no": rf"not (?:for me|{_THIS_ONE})|(?:i would )?(?:rather|prefer) not(?: to)?"
    r"|(?:i am )?afraid not|(?:definitely|absolutely|certainly) not|no way|no+|nope|nah"
    rf"|cancel(?: that| {_THIS_ONE})?|never ?mind|call it off"
    r"|do not(?: (?:do|start) (?:it|that))?$",
    "joining": r"(?:you can )?(?:count|deal) me in|sign me up|i will give it a (?:go|try)"
    rf"|{_I_AM}(?:in|game|up for (?:it|that|a game))"
    rf"|(?:(?:i )?(?:would )?(?:really )?(?:love|like)|{_GLAD}) to(?: {_PLAY})?"
    rf"|i would be (?:happy|glad|delighted)|i (?:will|want to) {_PLAY}|i accept the invit\w+"
    r"|let us (?:play|start|begin|get (?:started|going))|bring it on|why not(?: \?)?|gladly"
    r"|(?:that |it )?(?:sounds|looks) (?:like )?(?:good|great|fun|fine|lovely|perfect|a plan)"
    r"|(?:that )?works for me|start(?: it| the game)?|set it up|with pleasure|you bet",
    "yes": r"y|yes+|yea+h?|yep|yup|aye|ok(?:[ae]y)?|sure(?: thing)?|al+ ?right|of course"
    r"|absolutely|definitely|certainly|by all means|go (?:right )?ahead|go for it|go on then"
    r"|(?:let us )?do (?:it|this)|please do|proceed|(?:i )?(?:confirm|accept|agree)(?:e?d)?"
    r"|(?:that is )?correct|that is right|i am (?:sure|certain)|fine (?:by|with) me|\U0001f44d",
    "filler": r"please|pls|cheers|great|good|lovely|perfect|excellent|awesome|brilliant|cool|fun"
    r"|wonderful|oh|ooh|ah|well|then|and|of|all|everyone|hi|hello|hey|dear|there|best|kind|many"
    r"|regards|wishes|thx|x+",
    "regret": r"sorry|unfortunately|sadly|alas|(?:i am )?afraid|i think|anyway|(?:right )?now"
    r"|this time|at the moment",
    "doubt": r"\?|if|unless|until|provided|when|once|after|maybe|perhaps|probably|might|only"
    r"|actually|wait|yet|later|tomorrow|instead|kidding|joking|meant?|unsure|depends|check|know"
    r"|want|like|love",
    "but": r"but|though|although",
}
_PHRASE = re.compile(
    "|".join(rf"(?P<{name}>{phrases})(?!\S)" for name, phrases in _PHRASES.items()) + r"|\S+",
    re.IGNORECASE,
)
_CLAUSE = re.compile(r"[,;:()!\n|]|\.(?!\w)|(?<!\w)-|-(?!\w)")
_WORD = re.compile(r"[\w'@.+-]+|\?|[\U0001f44d\U0001f44e]")
# Whatever their capitals, these are nobody's name.
_NOT_NAMES = re.compile(r"not|never|stop|unsubscribe|keep|undo|in|\w+day|\U0001f44e", re.IGNORECASE)
_MANNERS = ("pleasantry", "filler", "name")
_OPENS_CLAUSE = r"(?:^|[,.!:;-] ?|\b(?:oh|then|actually|sorry|well) )"
_RETRACTS = r"wait\b|hang on|hold on|scratch that|never ?mind|(?:i(?:'ve| have)? )?changed my mind"
_SECOND_THOUGHTS = {
    "yes": re.compile(rf"{_OPENS_CLAUSE}(?:{_RETRACTS}|cancel|no(?:pe)?(?: wait|[,!]|\.?$))", re.I),
    "no": re.compile(rf"{_OPENS_CLAUSE}(?:{_RETRACTS}|yes\b|count me in)", re.I),
}


def answer_in(text: str, *, cannot_be_undone: bool) -> str | None:
    """`text` has its contractions spelled out."""
    meanings = [list(_meanings(clause)) for clause in _CLAUSE.split(text)]
    said = set[str]().union(*meanings)
    # "Count me in" and "I am out" say nothing clear about resigning.
    if "doubt" in said or (cannot_be_undone and said & {"joining", "declining"}):
        return None
    # "OK, My Mistake" has no name in it.
    if cannot_be_undone and sum(meaning == "name" for each in meanings for meaning in each) > 1:
        return None
    if said & {"yes", "joining"}:
        return "yes" if said <= {"yes", "joining", *_MANNERS} else None
    # Only the plainest no may come with a reason.
    reasons = {"other"} if ["refusing"] in meanings and "but" not in said else {"but"}
    is_accounted_for = said <= {"no", "declining", "refusing", "regret", *reasons, *_MANNERS}
    return "no" if said & {"no", "declining", "refusing"} and is_accounted_for else None


def takes_back(line: str, answer: str) -> bool:
    """Whether a line under a spelled-out "yes" or "no" seems to say otherwise."""
    return bool(_SECOND_THOUGHTS[answer].search(tidy(line)))


def _meanings(clause: str) -> Iterator[str]:
    words = _WORD.findall(clause)
    is_signature = not any(word.islower() and word not in ("of", "and") for word in words)
    if game_in(" ".join(words)):
        yield "game"
    meaning = None
    for found in _PHRASE.finditer(" ".join(words)):
        word, is_addressed = found[0], meaning in ("filler", "pleasantry", "name", "yes", "no")
        is_name = word.istitle() or (len(words) == 1 and "@" in word)
        is_name &= (is_signature or is_addressed) and not _NOT_NAMES.fullmatch(word)
        yield (meaning := found.lastgroup or ("name" if is_name else "other"))
