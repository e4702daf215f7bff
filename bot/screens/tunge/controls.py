"""A turn of Tunge: the best plays and Draw or Pass as buttons, and Choose cards for any other."""

from bot.language import _
from bot.screens import phone
from bot.screens.controls import MoveTarget
from bot.screens.game import MoveControls, Names
from bot.screens.look import arranged
from bot.screens.parts import (
    MOST_OPTIONS,
    Component,
    Style,
    button,
    chunks,
    option,
    rows,
    select,
)
from bot.screens.text import card, code, dotted, escaped, plain, ranks, small
from bot.screens.tunge import plays
from bot.screens.tunge.refusals import no_play, refusal
from engine.cards import Cards, without
from engine.errors import Illegal
from engine.tunge.combinations import in_laying_order
from engine.tunge.moves import Draw, Move, Play
from engine.tunge.view import View

MOST_PLAYS, MOST_LINES = 4, 2


def move(made: Move) -> str:
    if isinstance(made, Play):
        return _("Play {cards}").format(cards=ranks(made.cards))
    return _("Draw") if isinstance(made, Draw) else _("Pass")


def controls(
    view: View, names: Names, position: MoveTarget, chosen: Cards | None, brief: bool = False
) -> MoveControls:
    offers = plays.shortlist(view)
    draw_or_pass = [
        button(move(made), position.move(made), Style.PLAIN if offers else Style.MAIN)
        for made in view.legal()
        if not isinstance(made, Play)
    ]
    if not offers:
        return MoveControls([small(no_play(view)), *rows(*draw_or_pass)])
    preview, buttons = _preview(view, names, position, chosen) if chosen else ([], [])
    if not buttons:
        for offer in offers[:MOST_PLAYS]:
            more = [*buttons, _play(offer, view, names, position)]
            fits = phone.button_lines(more + draw_or_pass) <= (1 if brief else MOST_LINES)
            if fits or not (buttons or brief):
                buttons = more
    moves = rows(*buttons, *draw_or_pass)
    if chosen is None:
        return MoveControls([*moves], [button(_("Choose cards"), position.choose(0, ()))])
    return MoveControls([*_choose_cards(view, position, chosen), *preview, *moves])


def _play(offer: plays.Offer, view: View, names: Names, position: MoveTarget) -> Component:
    label, id = ranks(offer.cards), position.move(Play(offer.cards))
    if offer.goes_out:
        return button(dotted(label, _("go out")), id, Style.GO)
    name = plain(plays.next_player(view, names))
    return button(
        dotted(label, f"{name} +{offer.forces}" if offer.forces else None), id, Style.MAIN
    )


def _choose_cards(view: View, position: MoveTarget, chosen: Cards) -> list[Component]:
    halves, selects = chunks(arranged(view.hand), MOST_OPTIONS), []
    for which, half in enumerate(halves):
        prompt = _("Choose cards")
        if len(halves) > 1:
            prompt += f": {card(half[0])} – {card(half[-1])}"
        listed = [option(card(one), one, chosen=one in chosen) for one in half]
        id = position.choose(which, without(chosen, tuple(half)))
        selects.append(select(prompt, id, listed, many=True))
    return selects


def _preview(
    view: View, names: Names, position: MoveTarget, chosen: Cards
) -> tuple[list[str], list[Component]]:
    """What the chosen cards would do, and the buttons that play them; or why they are no play."""
    play = Play(in_laying_order(tuple(sorted(chosen))))
    try:
        view.check(play)
    except Illegal as illegal:
        return [refusal(illegal, view)], []
    name = escaped(plays.next_player(view, names))
    offer = plays.offer(view, play.cards)
    ways = [offer, *filter(None, [plays.reverse(view, offer)])]
    lines = [
        small(f"{code(ranks(way.cards))} {dotted(plays.forcing(way, name), plays.stranding(way))}")
        for way in ways
    ]
    laid = [Play(way.cards) for way in ways]
    return lines, [button(move(each), position.move(each), Style.GO) for each in laid]
