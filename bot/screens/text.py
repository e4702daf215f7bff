"""Cards and names as people read them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, count

from bot.language import _, ngettext, pgettext
from engine.cards import RANKS, TEN, Card
from engine.games import GAMES

SUIT_SIGNS = "♣♦♥♠"

# Marks that reorder or break the text around them. Joiners stay: emoji and scripts need them.
_DISRUPTIVE = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\u2028\u2029\x00-\x1f\x7f]")
_INKLESS = {"Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp"}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
_MARKDOWN = re.compile(r"([\\*_~`|>#\[\]<:])")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])")


@cache
def rank(number: int) -> str:
    return "10" if number == TEN else RANKS[number - 1]


@cache
def card(one: Card) -> str:
    return rank(one.rank) + SUIT_SIGNS[one.suit]


def cards(some: Iterable[Card]) -> str:
    return " ".join(map(card, some))


def ranks(some: Iterable[Card]) -> str:
    return "-".join(rank(one.rank) for one in some)


def unbroken(text: str) -> str:
    """With a word joiner after each hyphen, so that no line ends inside a combination."""
    return text.replace("-", "-\u2060")


def code(text: str) -> str:
    """Inline code, where ♠ and ♣ stay text; as emoji they vanish on a dark theme."""
    return f"`{text}`" if text else "–"


def card_count(number: int) -> str:
    return ngettext("{number} card", "{number} cards", number).format(number=number)


def stacks(on_the_pile: str, stock: int) -> str:
    pile = _("Pile {cards}").format(cards=on_the_pile or "–")
    return dotted(pile, _("Stock {number}").format(number=stock))


def when(moment: float) -> str:
    """A time that Discord shows as a live countdown."""
    return f"<t:{round(moment)}:R>"


def small(text: str) -> str:
    return f"-# {text}"


def dotted(*items: str | None) -> str:
    return " · ".join(filter(None, items))


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return _("{items} and {last}").format(items=", ".join(items[:-1]), last=items[-1])


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−") if number else "0"


def game_score(game: str, score: int) -> str:
    """With its sign, in a game where points change hands."""
    return minus(score) if GAMES[game].lowest_wins else signed(score)


def distinct(names: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """The names, with "(2)" after one that looks like an earlier or a reserved one."""
    taken, told_apart = set(map(_looks, reserved)), []
    for name in names:
        name = name if _visible(name) else "?"
        numbered = chain([name], (f"{name} ({number})" for number in count(2)))
        told_apart.append(next(each for each in numbered if _looks(each) not in taken))
        taken.add(_looks(told_apart[-1]))
    return told_apart


@lru_cache(maxsize=4096)
def _visible(text: str) -> str:
    """The characters that put ink on the screen by themselves."""
    inked = (each for each in text if unicodedata.category(each) not in _INKLESS)
    return "".join(each for each in inked if each not in _BLANK_LETTERS)


def _looks(name: str) -> str:
    return _visible(unicodedata.normalize("NFKC", name)).casefold()


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Someone's own text for a label, where Discord reads no markdown."""
    text = _DISRUPTIVE.sub("", text).strip() if _visible(text) else "?"
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"\u2068{text}\u2069"
    return text


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """Someone's own text for a message: it shows as typed, and is no link, heading or mention."""
    text = _LIST_MARKER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\1", plain(text)))
    return text.replace("@", "@\u200b")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def minus(number: int) -> str:
    return str(number).replace("-", "−")


def tenths(number: float) -> str:
    return f"{number:z.1f}".replace("-", "−").replace(".", pgettext("decimal mark", "."))
