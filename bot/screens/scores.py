"""The end of a deal, and the offers to end a match early, as both table and hands show them."""

from collections.abc import Sequence

from msgspec import Struct

from bot.language import _, ngettext, pgettext
from bot.pictures import Hands
from bot.screens import controls, phone, seats
from bot.screens.game import Names
from bot.screens.games import SCREENS
from bot.screens.parts import Component, Part, Shown, Style, button, rows
from bot.screens.text import cards, code, dotted, plain, signed, small
from bot.tables.view import TableView
from db.ratings import PROVISIONAL_MATCHES
from engine.cards import Cards
from engine.game import View
from engine.match import merit

ROOM = 455
"""In pixels, for a deal's or a match's frame. Its buttons and Discord's lines take 105 more."""


class ResultParts(Struct, frozen=True):
    """What a kind of table may change in a match's result. The score sheet follows the lines."""

    title: str
    lines: list[Part]
    buttons: list[Component]
    sheet: bool = True


def rating(figure: int, rated: int) -> str:
    return f"{figure}?" if rated <= PROVISIONAL_MATCHES else str(figure)


def all_hands(hands: Sequence[Cards], names: Names, *, compact: bool = False) -> Shown:
    owned = zip(names, hands, strict=True)
    alt = "; ".join(f"{plain(name)}: {cards(hand) or '–'}" for name, hand in owned)
    return Shown(Hands(tuple(hands), compact), alt)


def deal_over(table: TableView) -> list[Part]:
    """Who won and how, then every hand, with that of the match's leader first."""
    words, names, view = SCREENS[table.game_name], seats.names(table), table.deal
    order = sorted(range(len(names)), key=lambda seat: -merit(table.game, table.totals[seat]))
    hands, lines = [view.shown[seat] for seat in order], []
    for number, (seat, hand) in enumerate(zip(order, hands, strict=True), 1):
        lines += [
            dotted(f"**{number}**", seats.bold(names[seat]), seats.total(table.totals[seat])),
            small(dotted(words.score(view, seat), code(cards(hand)) if hand else None)),
        ]
    payments = " ".join(words.payments(view, seats.short_names(table)))
    parts: list[Part] = [
        "### " + _deal_won(table, view, names),
        *words.ending(view, names),
        payments and small(payments),
        all_hands(hands, [names[seat] for seat in order], compact=True),
        *lines,
        small(dotted(seats.which_deal(table), _waiting(table, names))),
    ]
    return phone.pictured_if_room(parts, ROOM)


def last_deal(table: TableView, view: View) -> tuple[str, str]:
    """The end of the deal before this one, and the reader's score: in full, and in brief."""
    assert view.outcome and view.seat is not None
    names, score = seats.short_names(table), signed(view.outcome.scores[view.seat])
    how = SCREENS[table.game_name].ending(view, names)[0]
    winners = seats.these(names, view.outcome.winners) or "–"
    brief = _("🏆 {names}, you {score}").format(names=winners, score=score)
    in_full = how + " " + _("Your score: {score}.").format(score=score)
    text = pgettext("the one before this", "**Last deal:** {ending}")
    return text.format(ending=in_full), text.format(ending=brief)


def next_deal(table: TableView) -> Component:
    return button(_("Next deal"), controls.NextDeal(table.id, table.number), Style.GO)


def _waiting(table: TableView, names: Names) -> str | None:
    if not table.timed:
        return None
    waiting = [seat for seat in table.present if not table.seats[seat].ready]
    prompt = _("Waiting for {names}").format(names=seats.these(names, waiting))
    return dotted(prompt, seats.countdown(table))


def _deal_won(table: TableView, view: View, names: Names) -> str:
    winners = view.outcome.winners if view.outcome else ()
    if not winners:
        return _("Nobody wins the deal")
    if winners == (table.reader,):
        return _("You win the deal")
    won = ngettext("{names} wins the deal", "{names} win the deal", len(winners))
    return won.format(names=seats.these(names, winners))


def ways_out(table: TableView) -> list[Part]:
    """Offers to end the match early, when there are any."""
    if table.last_person is not None:
        return _offer_of_the_win(table, table.last_person)
    if wanting := [seat for seat in table.staying if table.seats[seat].wants_end]:
        return _proposal_to_end(table, wanting)
    if table.reader is None or (refuser := table.seats[table.reader].refused_by) is None:
        return []
    refused = _("{name} wants to play on, so the match goes on.")
    return [refused.format(name=seats.these(seats.names(table), [refuser]))]


def _offer_of_the_win(table: TableView, winner: int) -> list[Part]:
    take = rows(button(_("Take the win"), controls.TakeWin(table.id), Style.GO))
    if table.reader == winner:
        return [_("The others have left or are away. You can play on, or take the win now."), *take]
    offer = _("The others have left or are away. {name} can play on, or take the win now.")
    offer = offer.format(name=seats.these(seats.names(table), [winner]))
    return [offer, *take] if table.reader is None else [offer]


def _proposal_to_end(table: TableView, wanting: list[int]) -> list[Part]:
    play_on = button(_("Play on"), controls.VoteToEnd(table.id, wanted=False))
    if table.reader in wanting:
        own = _("You would like to end the match with no result. All must agree.")
        return [own, *rows(play_on)]
    proposal = _("{names} would like to end the match with no result. All must agree.")
    agree = button(_("End the match"), controls.VoteToEnd(table.id, wanted=True), Style.DANGER)
    return [proposal.format(names=seats.these(seats.names(table), wanting)), *rows(agree, play_on)]
