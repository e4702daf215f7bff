"""The end of a deal and the end of a match, as both the table and the hands show them."""

from bot.language import N_, _, ngettext
from bot.pictures import Hands
from bot.screens import controls, seats
from bot.screens.game import Names
from bot.screens.games import SCREENS
from bot.screens.parts import DIVIDER, Component, Part, Shown, Style, button, rows
from bot.screens.text import cards, code, dotted, escaped, minus, signed, small, when
from bot.tables.view import TableView
from db.ratings import PROVISIONAL_MATCHES
from db.values import Ending, Presence, RatingChange
from engine.cards import Cards

_ENDINGS = {
    Ending.WIN_TAKEN: N_("The others left, so the last player took the win."),
    Ending.ABANDONED: N_("Nobody stayed to finish the match."),
    Ending.AGREED: N_("The players agreed to end the match."),
    Ending.MODERATED: N_("A moderator closed this table."),
    Ending.CANCELLED: N_("This table was cancelled."),
    Ending.IDLE: N_("This table closed after 15 quiet minutes."),
    Ending.CHANNEL_GONE: N_("This table closed with its channel."),
}


def heading(table: TableView) -> str:
    deal = _("deal {number} of {deals}").format(number=table.dealt, deals=table.options.deals)
    return small(dotted(SCREENS[table.game_name].title, deal))


def total(score: int) -> str:
    return _("total {score}").format(score=minus(score))


def rating(figure: int, rated: int) -> str:
    return f"{figure}?" if rated <= PROVISIONAL_MATCHES else str(figure)


def all_hands(hands: tuple[Cards, ...]) -> Shown:
    alt = "; ".join(f"{seat + 1}: {cards(hand) or '–'}" for seat, hand in enumerate(hands))
    return Shown(Hands(hands), alt)


def deal_over(table: TableView) -> list[Part]:
    names, outcome = seats.names(table), table.deal.outcome
    winners = outcome.winners if outcome else ()
    won = ngettext("{names} wins the deal", "{names} win the deal", len(winners))
    title = won.format(names=seats.these(names, winners)) if winners else _("Nobody wins the deal")
    waiting = [seat for seat in table.present if not table.seats[seat].ready]
    prompt = _("Waiting for {names}").format(names=seats.these(names, waiting))
    goes_on = _("next deal {when}").format(when=when(table.deadline))
    return [
        heading(table),
        f"### {title}",
        *_reckoning(table, names),
        small(dotted(prompt, goes_on)) if table.timed else None,
    ]


def next_deal(table: TableView) -> Component:
    return button(_("Next deal"), controls.NextDeal(table.id, table.number), Style.GO)


def ways_out(table: TableView) -> list[Part]:
    """Offers to end the match early, when there are any."""
    names = seats.names(table)
    if table.winnable:
        offer = _("The others have left. {name} can play on, or take the win now.")
        take = button(_("Take the win"), controls.TakeWin(table.id), Style.GO)
        return [offer.format(name=seats.these(names, table.staying)), *rows(take)]
    wanting = [seat for seat in table.staying if table.seats[seat].wants_end]
    if not wanting:
        return []
    proposal = _("{names} would like to end the match with no result. All must agree.")
    return [
        proposal.format(names=seats.these(names, wanting)),
        *rows(
            button(_("End the match"), controls.VoteToEnd(table.id, wanted=True), Style.DANGER),
            button(_("Play on"), controls.VoteToEnd(table.id, wanted=False)),
        ),
    ]


def match_over(table: TableView) -> list[Part]:
    names, title = seats.names(table), SCREENS[table.game_name].title
    why = _(_ENDINGS[table.ending]) if table.ending in _ENDINGS else None
    if not table.dealt:
        return [dotted(f"**{title}**", why)]
    parts: list[Part] = [heading(table)]
    if table.ending is Ending.PLAYED_OUT:
        parts += [*_reckoning(table, names), DIVIDER]
    if table.places:
        parts += [
            f"## {who_won(table, names)}",
            why,
            *_standings(table, names),
            _with_a_hint(table),
        ]
    else:
        parts += ["### " + _("No result"), why]
    return [
        *parts,
        *rows(
            button(_("Rematch"), controls.Rematch(table.id), Style.GO),
            button(_("Review"), controls.Review(table.id)),
            button(_("Record"), controls.SendRecord(table.id)),
        ),
    ]


def winners(table: TableView) -> list[int]:
    return [seat for seat, place in enumerate(table.places) if place == 1]


def who_won(table: TableView, names: Names) -> str:
    if not (first := winners(table)):
        return _("Nobody wins the match")
    won = ngettext("{names} wins the match", "{names} win the match", len(first))
    return "🏆 " + won.format(names=seats.these(names, first))


def _reckoning(table: TableView, names: Names) -> list[Part]:
    words = SCREENS[table.game_name]
    lines = [
        f"**{seat + 1} · {escaped(name)}** {code(cards(table.deal.shown[seat]))}\n"
        + dotted(words.score(table.deal, seat), None if table.ending else total(table.totals[seat]))
        for seat, name in enumerate(names)
    ]
    return [*words.ending(table.deal, names), all_hands(table.deal.shown), *lines]


def _standings(table: TableView, names: Names) -> list[str]:
    places, totals = table.places, table.totals
    absences = {Presence.GONE: _("left"), Presence.AWAY: _("away")}
    lines = []
    for number in sorted(range(len(names)), key=places.__getitem__):
        seat = table.seats[number]
        change = table.ratings.get(seat.player.id) if seat.player else None
        rated = _rating_change(change) if change else None
        place = f"**{places[number]}. {escaped(names[number])}**"
        lines.append(dotted(place, total(totals[number]), absences.get(seat.presence), rated))
    return lines


def _with_a_hint(table: TableView) -> str | None:
    verdict = table.verdict
    if verdict and any(each.place == 1 and not each.won for each in verdict.results):
        return small(_("A win with a hint does not count on the leaderboard."))
    return None


def _rating_change(change: RatingChange) -> str:
    after, by = rating(change.after, change.rated), signed(change.after - change.before)
    return _("rating {rating} ({change})").format(rating=after, change=by)
