"""The private hand: enough to play from when the table has scrolled away."""

from msgspec import Struct

from bot.language import _
from bot.pictures import Hand
from bot.screens import controls, scores, seats
from bot.screens.controls import MoveTarget
from bot.screens.game import GameScreen, Names
from bot.screens.games import SCREENS
from bot.screens.look import arranged
from bot.screens.parts import DIVIDER, Colour, Part, Screen, Shown, Style, button, rows, screen
from bot.screens.text import card_count, cards, code, dotted, escaped, small
from bot.tables.view import Phase, TableView
from db.values import Presence
from engine.cards import Cards
from engine.game import Move, View


class Aside(Struct, frozen=True):
    """What a hand shows for one position only. A warning stays until the next click."""

    number: int = 0
    chosen: Cards = ()
    hint: Move | None = None
    warning: str = ""


def hand_screen(table: TableView, aside: Aside) -> Screen:
    """The reader's private message, from the lobby to the result."""
    seat = table.reader
    if table.phase is Phase.OVER:
        return screen(*scores.match_over(table), colour=Colour.OVER)
    if seat is None or table.seats[seat].presence is Presence.GONE:
        return _left(table, seat)
    aside = aside if aside.number == table.number else Aside(warning=aside.warning)
    refresh = button(_("Refresh"), controls.Refresh(table.id))
    colour, parts = Colour.FELT, list[Part]()
    if table.phase is Phase.LOBBY:
        start = button(_("Start"), controls.Start(table.id), Style.GO)
        colour = Colour.CALM
        parts += [
            "### " + _("You are seated"),
            _("Your cards will show here when the match starts. Only you can see them."),
            *rows(start if seat == table.host else None, refresh),
        ]
    elif table.phase is Phase.BETWEEN_DEALS:
        waiting = not table.seats[seat].ready
        parts += [
            *scores.deal_over(table),
            *rows(scores.next_deal(table) if waiting else None, refresh),
        ]
    else:
        colour = Colour.YOUR_TURN if table.turn == seat else Colour.FELT
        parts += _in_play(table, seat, aside)
    return screen(aside.warning, *parts, *scores.ways_out(table), colour=colour)


def cards_and_table(words: GameScreen, view: View, names: Names, chosen: Cards) -> list[Part]:
    """The middle of a hand, which the lessons share."""
    hand, (gained, news) = arranged(view.hand), words.news(view)
    others = [
        _("{name}: {cards}").format(name=escaped(name), cards=card_count(view.held[seat]))
        for seat, name in enumerate(names)
        if seat != view.seat
    ]
    return [
        *words.on_the_table(view),
        small(dotted(*others)),
        Shown(Hand(hand, chosen or gained), _("Your cards: {cards}").format(cards=cards(hand))),
        dotted(code(cards(hand)), words.worth(view.hand)),
        news,
    ]


def _in_play(table: TableView, seat: int, aside: Aside) -> list[Part]:
    words, names, view = SCREENS[table.game_name], seats.names(table), table.deal
    turn = _("Your turn") if table.turn == seat else seats.whose_turn(names[table.turn or 0])
    parts: list[Part] = [
        scores.heading(table),
        "### " + dotted(turn, seats.time_left(table)),
        _absence(table, seat),
        *(f"> {line}" for line in words.story(view, names)[-max(2, len(names) - 1) :]),
        DIVIDER,
        *cards_and_table(words, view, names, aside.chosen),
    ]
    refresh = button(_("Refresh"), controls.Refresh(table.id))
    if table.turn != seat:
        return [*parts, *rows(refresh)]
    position = MoveTarget(table.id, table.number)
    if aside.hint is not None:
        reason = words.reason(table.game.why(view, aside.hint))
        parts += [
            "💡 "
            + _("Hint: {move}. {reason}").format(move=code(words.move(aside.hint)), reason=reason),
            *rows(button(_("Play the hint"), position.move(aside.hint, "hint"), Style.GO)),
        ]
    offered = words.controls(view, names, position, aside.chosen)
    hint = (
        button(_("Hint"), controls.AskHint(table.id, table.number)) if table.hints_allowed else None
    )
    return [*parts, *offered.parts, *rows(*offered.buttons, hint, refresh)]


def _absence(table: TableView, seat: int) -> str | None:
    if table.seats[seat].presence is Presence.AWAY:
        return "⏰ " + _(
            "You are away, so the computer plays for you. Press anything to come back."
        )
    if table.seats[seat].misses:
        return "⏰ " + _("Your time ran out, so the computer played your last turn.")
    return None


def _left(table: TableView, seat: int | None) -> Screen:
    kept = _("The computer plays your cards. Come back before the end, or you rank last.")
    return screen(
        _("You have left the table."),
        None if seat is None else kept,
        *rows(button(_("Join"), controls.Join(table.id), Style.MAIN)),
        colour=Colour.OVER,
    )
