"""The private hand: enough to play from when the table has scrolled away."""

from itertools import groupby

from msgspec import Struct

from bot.language import _
from bot.pictures import Hand
from bot.screens import controls, options, phone, scores, seats
from bot.screens.controls import MoveTarget
from bot.screens.game import GameScreen, MoveControls
from bot.screens.games import SCREENS
from bot.screens.look import arranged, preferences
from bot.screens.parts import (
    Colour,
    Component,
    Part,
    Screen,
    Shown,
    Style,
    button,
    rows,
    screen,
)
from bot.screens.result import result_screen
from bot.screens.rules import rules_button
from bot.screens.text import cards, code, dotted, small
from bot.tables.view import Phase, TableView
from db.values import Presence
from engine.cards import Cards
from engine.game import Line, View

ROOM = 438
"""In pixels. Discord's own lines above a private message take a little over 80 more."""


class Aside(Struct, frozen=True):
    """What a hand shows for one position only. A warning stays until the next click."""

    number: int = 0
    chosen: Cards | None = None
    hint: Line | None = None
    warning: str = ""
    refusal: str = ""
    """Why the reader's last request changed nothing."""
    options: bool = False
    """Whether a lobby's host has asked for its options."""


def hand_screen(table: TableView, aside: Aside) -> Screen:
    seat = table.reader
    if table.phase is Phase.OVER:
        return result_screen(table)
    if seat is None or table.seats[seat].presence is Presence.GONE:
        return _left(table)
    aside = aside if aside.number == table.number else Aside(warning=aside.warning)
    notices = [aside.warning, aside.refusal and f"❌ {aside.refusal}"]
    if table.phase is Phase.LOBBY:
        return screen(*notices, *_in_the_lobby(table, aside))
    if table.phase is Phase.BETWEEN_DEALS:
        go_on = None if table.seats[seat].ready else scores.next_deal(table)
        parts = [*notices, *scores.deal_over(table), *scores.ways_out(table)]
        return screen(*parts, below=_last_row(table, go_on), colour=Colour.FELT)
    return screen(*notices, *_in_play(table, seat, aside), *scores.ways_out(table), colour=None)


def removed_screen() -> Screen:
    """In place of the hand of someone who cannot come back."""
    return screen(_("You are no longer at this table."), colour=Colour.OVER)


def own_cards(words: GameScreen, view: View, chosen: Cards | None = None) -> list[Part]:
    """The picture of a hand and its cards in words. The chosen are marked, or else the new."""
    hand = arranged(view.hand)
    groups, lone = (_suits(hand), ()) if preferences().by_suit else words.grouped(hand)
    picture, named = Hand(groups, lone, chosen or words.news(view)[0]), cards(hand)
    alt = _("Your cards: {cards}").format(cards=named)
    return [Shown(picture, alt), small(code(named))] if hand else []


def own_spreads(words: GameScreen, view: View) -> str | None:
    laid = words.laid_by(view, view.seat or 0)
    return laid and small(f"{seats.bold(_('You'))} {laid}")


def _suits(hand: Cards) -> tuple[Cards, ...]:
    return tuple(tuple(suit) for _suit, suit in groupby(hand, lambda card: card.suit))


def _in_the_lobby(table: TableView, aside: Aside) -> list[Part]:
    """The options are shown in the host's hand, so that the cards take their place at the start."""
    hosting = table.reader == table.host
    if hosting and aside.options:
        return options.lobby_options(table)
    start = button(_("Start"), controls.Start(table.id), Style.GO)
    own = [start, button(_("Options"), controls.OpenOptions(table.id))] if hosting else []
    return [
        "### " + _("You are seated"),
        _("Your cards will show here when the match starts."),
        *_last_row(table, *own),
    ]


def _in_play(table: TableView, seat: int, aside: Aside) -> list[Part]:
    """The account of the last moves gets whatever room the rest leaves."""
    top = [seats.turn_heading(table), _absence(table, seat)]
    shared, own = seats.shared_cards(table), _cards_and_moves(table, seat, aside)
    shared = min(shared, small(shared), key=phone.lines)
    for tight in (False, True):
        rest = [shared, *seats.players(table, but=seat, tight=tight), *own]
        # With no moves to offer, there is always room.
        room = ROOM - (table.turn == seat and phone.height([*top, *rest]))
        # Whoever is working on this position has read what happened.
        working = aside.hint or aside.refusal or aside.chosen is not None
        happened = [] if working else _what_happened(table, room)
        if phone.height(happened) <= room:
            break
    return [*top, *happened, *rest]


def _cards_and_moves(table: TableView, seat: int, aside: Aside) -> list[Part]:
    words, view = SCREENS[table.game_name], table.deal
    offered, hint = MoveControls([]), None
    position = MoveTarget(table.id, table.number)
    if table.turn == seat:
        offered = words.controls(
            view, seats.short_names(table), position, aside.chosen, brief=bool(aside.hint)
        )
        if aside.hint:
            hint = button(_("Play the hint"), position.move(aside.hint.moves[0], "hint"), Style.GO)
        elif table.hints_allowed:
            hint = button(_("Hint"), controls.AskHint(table.id, table.number))
    mark = words.mark(view, seat)
    own_total = seats.total(table.totals[seat]) if table.dealt > 1 else None
    return [
        own_spreads(words, view),
        dotted("**" + _("Your cards") + "**", words.worth(view.hand), own_total),
        *own_cards(words, view, aside.chosen),
        mark and small(mark),
        *offered.parts,
        _hint(table, aside.hint) if aside.hint else None,
        *_last_row(table, *offered.buttons, hint),
        seats.closing_time(table),
    ]


def _what_happened(table: TableView, room: float) -> list[str]:
    """All since the reader's last move, which may reach back to the end of the last deal."""
    words, names, view = SCREENS[table.game_name], seats.short_names(table), table.deal
    lines = list(filter(None, [*words.story(view, names), words.news(view)[1]]))
    if table.last_deal is None:
        return phone.recap([], lines, room)
    in_full, in_brief = scores.last_deal(table, table.last_deal)
    fits = phone.height(map(small, [in_full, *lines])) <= room
    return phone.recap([in_full if fits else in_brief], lines, room)


def _hint(table: TableView, line: Line) -> str:
    words = SCREENS[table.game_name]
    move, reason = code(words.move(line.moves[0])), words.reason(table.game.why(table.deal, line))
    return small("💡 " + _("Hint: {move}. {reason}").format(move=move, reason=reason))


def _last_row(table: TableView, *buttons: Component | None) -> list[Component]:
    """The buttons and Refresh, with Rules between them if it costs no line."""
    given, refresh = list(filter(None, buttons)), button(_("Refresh"), controls.Refresh(table.id))
    with_rules = [*given, rules_button(table), refresh]
    fits = not given or phone.button_lines(with_rules) == 1
    return rows(*(with_rules if fits else [*given, refresh]))


def _absence(table: TableView, seat: int) -> str | None:
    if table.seats[seat].presence is Presence.AWAY:
        return "⏰ " + _(
            "You are away, so the computer plays for you. Press anything to come back."
        )
    if table.seats[seat].misses:
        return small("⏰ " + _("Your time ran out, so the computer played your last turn."))
    return None


def _left(table: TableView) -> Screen:
    kept = _("The computer plays your cards. Come back before the end, or you rank last.")
    if table.reader not in table.moved:
        kept = _(
            "You made no move, so it is no loss. If you keep doing this, your next win "
            "will not count."
        )
    return screen(
        _("You are no longer at this table.")
        if table.reader is None
        else _("You have left the table."),
        None if table.reader is None else kept,
        *rows(button(_("Join"), controls.Join(table.id), Style.MAIN)),
        colour=Colour.OVER,
    )
