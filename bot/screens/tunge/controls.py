"""A turn of Tunge: Quick play, Choose cards with its preview, and Draw or Pass."""

from bot.language import _
from bot.screens.controls import MoveTarget
from bot.screens.game import MoveControls, Names
from bot.screens.look import arranged
from bot.screens.parts import MOST_OPTIONS, Part, Style, button, chunks, option, rows, select
from bot.screens.text import card, code, dotted, escaped, ranks, small
from bot.screens.tunge import plays
from bot.screens.tunge.refusals import refusal
from engine.cards import Cards, without
from engine.errors import Illegal
from engine.tunge.combinations import in_laying_order
from engine.tunge.moves import DRAW, PASS, Draw, Move, Play
from engine.tunge.view import View


def move(made: Move) -> str:
    if isinstance(made, Play):
        return _("Play {cards}").format(cards=ranks(made.cards))
    return _("Draw") if isinstance(made, Draw) else _("Pass")


def controls(view: View, names: Names, position: MoveTarget, chosen: Cards) -> MoveControls:
    offers, otherwise = plays.offers(view), DRAW if view.stock else PASS
    last = [
        button(move(otherwise), position.move(otherwise), Style.PLAIN if offers else Style.MAIN)
    ]
    if not offers:
        return MoveControls([small(_("You have no combination to play."))], last)
    quick = [
        option(ranks(offer.cards), Play(offer.cards), plays.consequence(offer, view, names))
        for offer in offers[:MOST_OPTIONS]
    ]
    parts: list[Part] = [select(_("Quick play"), position.moves(), quick)]
    halves = chunks(arranged(view.hand), MOST_OPTIONS)
    for which, half in enumerate(halves):
        prompt = _("Choose cards")
        if len(halves) > 1:
            prompt += f": {card(half[0])} – {card(half[-1])}"
        listed = [option(card(one), one, chosen=one in chosen) for one in half]
        parts.append(
            select(prompt, position.choose(which, without(chosen, tuple(half))), listed, many=True)
        )
    return MoveControls(parts + (_preview(view, names, position, chosen) if chosen else []), last)


def _preview(view: View, names: Names, position: MoveTarget, chosen: Cards) -> list[Part]:
    play = Play(in_laying_order(tuple(sorted(chosen))))
    try:
        view.check(play)
    except Illegal as illegal:
        return [refusal(illegal, view)]
    name = escaped(plays.next_player(view, names))
    offer = plays.offer(view, play.cards)
    ways = [(offer, _("Play"))]
    if other := plays.reverse(view, offer):
        ways.append((other, _("Play reversed")))
    return [
        *(
            f"{code(ranks(way.cards))}: {dotted(plays.forcing(way, name), plays.stranding(way))}"
            for way, _label in ways
        ),
        *rows(*(button(label, position.move(Play(way.cards)), Style.GO) for way, label in ways)),
    ]
