"""A player's review of a match: how well they chose, their luck, and moments to try again."""

from collections.abc import Iterable

from msgspec import Struct

from bot.language import _, ngettext
from bot.screens import phone, seats
from bot.screens.controls import AtTable, Control, MoveTarget
from bot.screens.games import SCREENS
from bot.screens.hand import own_cards, own_spreads
from bot.screens.parts import Part, Screen, Shown, Style, button, rows, screen
from bot.screens.text import card_count, code, dotted, minus, small, tenths
from bot.tables.view import TableView
from engine.cards import Card, Cards
from engine.game import Line, Move, View
from engine.review import Moment, Retried

MOMENTS_SHOWN = 3
_ROOM = 490
"""In pixels: a phone's chat, less the lines that Discord puts above a private message."""


class ShowMoment(AtTable, frozen=True, tag="moment"):
    page: int
    which: str = ""


class AtMoment(AtTable, frozen=True):
    """A control in a position that is being tried again."""

    page: int
    step: int
    """The position's number in the match, from 0."""


class TryAgain(AtMoment, frozen=True, tag="retry"): ...


class TryMove(AtMoment, frozen=True, tag="try"):
    move: str
    which: str


class TryCards(AtMoment, frozen=True, tag="trycards"):
    others: int
    which: str


class _RetryTarget(MoveTarget, frozen=True):
    """Sends a hand's moves to be judged, and never to the table."""

    page: int

    def move(self, move: Move, which: str = "") -> Control:
        return TryMove(int(self.place), self.page, self.number, str(move), which)

    def choose(self, which: int, elsewhere: Iterable[Card]) -> Control:
        others = sum(1 << card for card in elsewhere)
        return TryCards(int(self.place), self.page, self.number, others, str(which))


class Reviewed(Struct, frozen=True):
    """All that was found in one player's match."""

    deals: range
    """The numbers of the deals that were looked at."""
    choices: int
    faults: list[Moment]
    """The gravest first."""
    par: tuple[int, ...]
    deal_starts: tuple[int, ...]
    """The step at which each deal was dealt."""


def working_screen() -> Screen:
    return screen(_("Looking through your moves…") + " ⏳")


def review_screen(table: TableView, found: Reviewed, page: int) -> Screen:
    """The summary, and one moment at a time so that it fits a phone."""
    moments = found.faults[:MOMENTS_SHOWN]
    parts: list[Part] = [_summary(found), _luck(table, found.par), _coverage(table, found.deals)]
    if not moments:
        return screen(*parts)
    page = page if page in range(len(moments)) else 0
    moment = moments[page]
    step = found.deal_starts[moment.deal - 1] + moment.before
    where = _("Deal {deal}, move {move}").format(deal=moment.deal, move=moment.before + 1)
    pages = [
        button(str(number + 1), ShowMoment(table.id, number), enabled=number != page)
        for number in range(len(moments) if len(moments) > 1 else 0)
    ]
    parts += [
        "### " + where,
        *_position(table, moment.view),
        *_comparison(table, moment),
        small(_("It worked out all the same: you won the deal.")) if moment.worked_out else None,
        *rows(button(_("Try again"), TryAgain(table.id, page, step), Style.MAIN), *pages),
    ]
    if phone.height(parts) > _ROOM:
        parts = [part for part in parts if not isinstance(part, Shown)]
    return screen(*parts, colour=None)


def retry_screen(
    table: TableView, at: AtMoment, view: View, chosen: Cards | None = None, mistake: str = ""
) -> Screen:
    """A past position, with the controls that it had."""
    target = _RetryTarget(table.id, at.step, at.page)
    offered = SCREENS[table.game_name].controls(view, seats.names(table), target, chosen)
    return screen(
        "### " + _("Try again"),
        small(_("Nothing here changes the result.")),
        *_position(table, view, chosen),
        mistake and f"❌ {mistake}",
        *offered.parts,
        *rows(*offered.buttons, button(_("Back"), ShowMoment(table.id, at.page))),
        colour=None,
    )


def retried_screen(table: TableView, at: AtMoment, retried: Retried) -> Screen:
    words = SCREENS[table.game_name]
    good = _("{move} is as good as the hard computer's choice.")
    return screen(
        *(
            _comparison(table, retried.fault)
            if retried.fault
            else ["✅ " + good.format(move=code(words.move(retried.made)))]
        ),
        "**" + _("If computers play on with the same cards:") + "**",
        words.ending(retried.end, seats.names(table))[0],
        *rows(
            button(_("Try again"), TryAgain(table.id, at.page, at.step), Style.MAIN),
            button(_("Back"), ShowMoment(table.id, at.page)),
        ),
    )


def _summary(found: Reviewed) -> str:
    if not found.choices:
        return _("You had no choice to make in this match.")
    line = _("Good choices: **{good} of {all}**.").format(
        good=found.choices - len(found.faults), all=found.choices
    )
    if not found.faults:
        return line
    cost = ngettext(
        "The other one cost about {points} points.",
        "The rest cost about {points} points.",
        len(found.faults),
    )
    return f"{line} {cost.format(points=tenths(sum(each.cost for each in found.faults)))}"


def _luck(table: TableView, par: tuple[int, ...]) -> str | None:
    if not table.outcomes or table.reader is None:
        return None
    line = _("Luck: with your cards the hard computer scores **{par}**. You scored **{own}**.")
    par_total = sum(par[: len(table.outcomes)])
    return small(line.format(par=minus(par_total), own=minus(table.totals[table.reader])))


def _coverage(table: TableView, deals: range) -> str | None:
    if len(deals) == table.dealt <= table.game.default_deals:
        return None
    line = _("This covers your choices in deals {first} to {last}.")
    return small(line.format(first=deals[0], last=deals[-1]))


def _position(table: TableView, view: View, chosen: Cards | None = None) -> list[Part]:
    """A position as its seat saw it. Rivals with no cards before them share a line."""
    words, parts, plain = SCREENS[table.game_name], list[Part](), []
    for seat, name in enumerate(seats.names(table)):
        if seat != view.seat:
            holds = f"{seats.bold(name)} {card_count(view.held[seat])}"
            if laid := words.laid_by(view, seat):
                parts.append(small(f"{holds} {laid}"))
            else:
                plain.append(holds)
    return [
        dotted(*words.on_the_table(view)),
        small(dotted(*plain)) if plain else None,
        *parts,
        own_spreads(words, view),
        dotted("**" + _("Your cards") + "**", words.worth(view.hand)),
        *own_cards(words, view, chosen),
    ]


def _comparison(table: TableView, moment: Moment) -> list[Part]:
    """Both moves, why the other was better, and what the judge expects of each."""
    words, made, better = SCREENS[table.game_name], moment.made, moment.better
    moves = _("You chose {made}. Better was {better}.").format(
        made=code(words.move(made.moves[0])), better=code(words.move(better.moves[0]))
    )
    odds = _("Win chance {better}, not {made}").format(better=_percent(better), made=_percent(made))
    cost = _("{points} points").format(points=tenths(moment.cost))
    figures = dotted(
        odds if better.win - made.win >= 0.01 else None,
        cost if moment.cost >= 0.05 else None,
        _("The totals call for it in the last deal.") if moment.for_the_match else None,
    )
    said = f"{moves} {words.reason(moment.why)}" if moment.why else moves
    return [said, figures and small(figures)]


def _percent(line: Line) -> str:
    """An estimate is never shown as a certainty."""
    return "100%" if line.sure else f"{min(max(line.win, 0.01), 0.99):.0%}"
