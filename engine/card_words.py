"""The words, letters and signs for cards in English, Danish and Serbian.

Words are listed as `simplified` leaves them: in lower case, Latin letters and without accents.
"""

import unicodedata
from collections import defaultdict
from enum import Enum, auto

from msgspec import Struct

from engine.cards import ACE, DIAMONDS, RANKS, SPADES

EVERY_LANGUAGE = frozenset({"en", "da", "sr"})


class Kind(Enum):
    """The part that a word plays in a typed phrase."""

    RANK = auto()
    PLURAL = auto()  # kings
    SUIT = auto()
    GLUED_SUIT = auto()  # a letter that is a suit only when it touches its rank: 7k
    COUNT = auto()  # the "three" of "three 8s"
    PLURAL_ENDING = auto()
    SINGULAR_ENDING = auto()  # the Danish 8'er
    TIMES = auto()
    RANGE = auto()  # the "to" of "5 to 8"
    FILLER = auto()


class Sense(Struct, frozen=True):
    """One thing that a word can mean, and the languages in which it does."""

    kind: Kind
    value: int
    languages: frozenset[str]
    suit: int | None = None


# Commas part the values: ranks and counts from 1, and suits in card order.
_WORDS = {
    "en da sr": {
        Kind.RANK: "a 1, 2, 3, 4, 5, 6, 7, 8, 9, t 10, j, q, k",
        Kind.SUIT: "♣, ♦, ♥ h, ♠",
        Kind.GLUED_SUIT: "c, d, , s",
        Kind.COUNT: "1, 2, 3, 4",
        Kind.TIMES: "x",
        Kind.FILLER: "plus",
    },
    "en": {
        Kind.RANK: "ace one, two deuce, three trey, four, five, six, seven, eight, nine, ten, "
        "jack knave, queen, king",
        Kind.PLURAL: "aces, twos deuces, threes treys, fours, fives, sixes, sevens, eights, nines, "
        "tens, jacks knaves, queens, kings",
        Kind.SUIT: "c club clubs, d diamond diamonds, heart hearts, s spade spades",
        Kind.COUNT: "one, two pair both, three, four",
        Kind.PLURAL_ENDING: "s 's",
        Kind.RANGE: "to through thru",
        Kind.FILLER: "and an the my of then with play lay spread hit discard",
    },
    "da": {
        Kind.RANK: "e es esset etter, to toer, tre treer, fire firer, fem femmer, seks sekser, "
        "syv syver, otte otter, ni nier, ti tier, b kn bonde bonden knaegt knaegten, "
        "d dame damen dronning dronningen, konge kongen",
        Kind.PLURAL: "esser ettere, toere, treere, firere, femmere, seksere, syvere, ottere, "
        "niere, tiere, bonder knaegte, damer dronninger, konger",
        Kind.SUIT: "klor kloer, r ruder, hjerte hjerter, s spar",
        Kind.GLUED_SUIT: "k",
        Kind.COUNT: ", to par begge, tre, fire",
        Kind.PLURAL_ENDING: "ere 'ere",
        Kind.SINGULAR_ENDING: "er 'er",
        Kind.RANGE: "til",
        Kind.FILLER: "og en et af i med min mit mine spil laeg ned smid",
    },
    "sr": {
        Kind.RANK: "as kec keca asa jedan jedinica, dva dvojka dvojku dvica, "
        "tri trojka trojku trica, cetiri cetvorka cetvorku, pet petica peticu, "
        "sest sestica sesticu, sedam sedmica sedmicu, osam osmica osmicu, devet devetka devetku, "
        "deset desetka desetku, z zandar zandara pub puba, d dama damu kraljica kraljicu, "
        "kralj kralja pop popa",
        Kind.PLURAL: "kecevi keceve asovi asove, dvojke dvice, trojke trice, cetvorke, petice, "
        "sestice, sedmice, osmice, devetke, desetke, zandari zandare pubovi, dame kraljice, "
        "kraljevi kraljeve popovi",
        Kind.SUIT: "tref detelina, karo kocka, herc srce, p pik list",
        Kind.GLUED_SUIT: "t, k",
        Kind.COUNT: ", dva dve dvije par oba obe, tri, cetiri",
        Kind.RANGE: "do",
        Kind.FILLER: "i od igraj spusti dodaj baci",
    },
}
COUNTED_IN_SERBIAN = frozenset({"keca", "asa", "zandara", "puba", "kralja", "popa"})
"""Each names one card, and is also the form that follows a number."""


def _senses() -> dict[str, list[Sense]]:
    senses = defaultdict(list)
    for languages, kinds in _WORDS.items():
        for kind, listed in kinds.items():
            first = 0 if kind in (Kind.SUIT, Kind.GLUED_SUIT) else 1
            for value, words in enumerate(listed.split(","), first):
                for word in words.split():
                    senses[word].append(Sense(kind, value, frozenset(languages.split())))
    senses["as"].append(Sense(Kind.RANK, ACE, EVERY_LANGUAGE, SPADES))
    senses["er"].append(Sense(Kind.RANK, ACE, frozenset({"da"}), DIAMONDS))
    return dict(senses)


SENSES = _senses()

_CYRILLIC = "a b v g d dj e z z i j k l lj m n nj o p r s t c u f h c c dz s".split()  # noqa: SIM905
_SIGNS = {
    "♣": "♧☘🍀",
    "♦": "♢◆◇💎🔶🔷🔸🔹",
    "♥": "♡❤❣💓💕💖💗💙💚💛💜🖤🤍🧡",
    "♠": "♤",
    "10": "🔟",
    "a": "🅰",
    "b": "🅱",
    "x": "×✖*",
    "'": "’‘`´",
    "ae": "æ",
    "o": "ø",
}
_REPLACEMENTS = str.maketrans(
    dict(zip("абвгдђежзијклљмнњопрстћуфхцчџш", _CYRILLIC, strict=True))
    | {sign: plain for plain, signs in _SIGNS.items() for sign in signs}
    # Unicode's playing cards, which have a knight between the jack and the queen.
    | {
        chr(first + place): rank.lower() + suit
        for first, suit in zip(range(0x1F0A1, 0x1F0E0, 16), "♠♥♦♣", strict=True)
        for place, rank in zip((*range(11), 12, 13), RANKS, strict=True)
    }
)


def simplified(word: str) -> str:
    """The word without the accents, emoji styles and keycaps that a keyboard may add."""
    letters = unicodedata.normalize("NFKD", word.lower().translate(_REPLACEMENTS)).lower()
    return "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in letters
        if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
