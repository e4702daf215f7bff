"""The result of a match: the winner, the score sheet, and how the last deal ended."""

from collections.abc import Callable, Sequence

from bot.language import N_, _, ngettext
from bot.screens import controls, phone, scores, seats
from bot.screens.game import Names
from bot.screens.games import SCREENS
from bot.screens.look import preferences
from bot.screens.parts import DIVIDER, Colour, Component, Part, Screen, Style, button, rows, screen
from bot.screens.scores import ResultParts
from bot.screens.text import cards, code, dotted, game_score, signed, small
from bot.tables.kinds import CountsFor
from bot.tables.view import TableView
from db.values import Ending, Participation, Presence

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_BESIDE_A_RATING = 3
"""The most deals whose scores share a line with the rating."""
_ENDINGS = {
    Ending.WIN_TAKEN: N_("The others left or were away, so the last player took the win."),
    Ending.ABANDONED: N_("Nobody stayed to finish the match."),
    Ending.AGREED: N_("The players agreed to end the match."),
    Ending.MODERATED: N_("A moderator closed this table."),
    Ending.CANCELLED: N_("This table was cancelled."),
    Ending.IDLE: N_("This table closed, since nobody started it."),
    Ending.CHANNEL_GONE: N_("This table closed with its channel."),
}
BY_KIND: dict[str, Callable[[TableView, ResultParts], ResultParts]] = {}
"""How a kind of table changes its result, by the kind's name. Most change nothing."""


def result_screen(table: TableView, below: Sequence[Component] = ()) -> Screen:
    """`below` takes the place of its own buttons."""
    words, names = SCREENS[table.game_name], seats.names(table)
    why = _(_ENDINGS[table.ending]) if table.ending in _ENDINGS else None
    if not table.dealt:
        return screen(dotted(f"**{words.title}**", why), colour=Colour.OVER)
    parts = ResultParts(
        title=who_won(table, names),
        lines=[why, _with_a_hint(table), *_not_counted(table, names)],
        buttons=[
            button(_("Rematch"), controls.Rematch(table.id), Style.GO),
            button(_("Review"), controls.Review(table.id)),
            button(_("Record"), controls.SendRecord(table.id)),
        ],
    )
    if not table.kind.rematch:
        parts.buttons.pop(0)
    if adapted := BY_KIND.get(table.kind.name):
        parts = adapted(table, parts)
    order = by_place(table)
    about = dotted(words.title, seats.which_deal(table), _("void") if table.voided else None)
    sheet = [small(about), *_sheet(table, names, order)]
    played_out = table.ending is Ending.PLAYED_OUT
    framed = [
        f"## {parts.title}",
        *parts.lines,
        *(sheet if parts.sheet else []),
        *(_last_deal(table, names, order, parts.sheet) if played_out else []),
    ]
    more_rows = round(phone.height(below[1:]))
    return screen(
        *phone.pictured_if_room(framed, scores.ROOM - more_rows),
        below=below or rows(*parts.buttons),
        colour=Colour.YOUR_TURN if winners(table) else Colour.OVER,
    )


def winners(table: TableView) -> list[int]:
    return [seat for seat, place in enumerate(table.places) if place == 1]


def by_place(table: TableView) -> list[int]:
    return sorted(
        range(len(table.seats)), key=lambda seat: table.places[seat] if table.places else 0
    )


def absence(table: TableView, seat: int) -> str | None:
    return {Presence.GONE: _("left"), Presence.AWAY: _("away")}.get(table.seats[seat].presence)


def who_won(table: TableView, names: Names) -> str:
    if not table.places:
        return _("No result")
    if not (first := winners(table)):
        return _("Nobody wins the match")
    if first == [table.reader]:
        return "🏆 " + _("You win the match")
    won = ngettext("{names} wins the match", "{names} win the match", len(first))
    return "🏆 " + won.format(names=seats.these(names, first))


def _sheet(table: TableView, names: Names, order: list[int]) -> list[str]:
    """Each player's place and total, over their scores deal by deal, in columns."""
    itemised = table.outcomes if len(table.outcomes) > 1 else ()  # One deal's score is the total.
    deals = [
        [game_score(table.game_name, score) for score in outcome.scores] for outcome in itemised
    ]
    lines = []
    for seat in order:
        place = table.places[seat] if table.places else None
        medal = MEDALS.get(place, f"**{place}** ·") + " " if place else ""
        lines.append(
            dotted(
                medal + seats.bold(names[seat]),
                seats.total(table.totals[seat]),
                absence(table, seat),
            )
        )
        columns = " ".join(deal[seat].rjust(max(map(len, deal)), "\u00a0") for deal in deals)
        details = list(filter(None, [columns and code(columns), _rating_change(table, seat)]))
        lines += map(
            small, details if len(deals) > _BESIDE_A_RATING else filter(None, [dotted(*details)])
        )
    return lines


def _with_a_hint(table: TableView) -> str | None:
    verdict = table.verdict
    if verdict and any(each.place == 1 and not each.won for each in verdict.results):
        return small(_("A win with a hint does not count on the leaderboard."))
    return None


def _not_counted(table: TableView, names: Names) -> list[str]:
    """For whom a result does not count, and why."""
    if not table.places or table.kind.counts_for is CountsFor.NO_BOARD:
        return []
    parts = {seat: table.seats[seat].part for seat in table.people}
    idle = [s for s in parts if s not in table.moved and parts[s] is not Participation.COUNTED]
    dodgers = [seat for seat in parts if parts[seat] is Participation.FORFEITED]
    reasons = [
        (idle, _("No move from {names}.")),
        (dodgers, _("Too many matches left before a first move: {names}.")),
    ]
    told = [text.format(names=seats.these(names, whom)) for whom, text in reasons if whom]
    if not told:
        return []
    effect = _("It does not count for them.") if table.verdict else _("It counts for nobody.")
    return [small(" ".join([*told, effect]))]


def _rating_change(table: TableView, seat: int) -> str | None:
    player = table.seats[seat].player
    if not (change := player and table.ratings.get(player.id)):
        return None
    after, by = scores.rating(change.after, change.rated), signed(change.after - change.before)
    return _("rating {rating} ({change})").format(rating=after, change=by)


def _last_deal(table: TableView, names: Names, order: list[int], sheet: bool) -> list[Part]:
    """How it ended and, if there is a sheet, the hands in its order."""
    how, *last_turn = SCREENS[table.game_name].ending(table.deal, names)
    hands, owners = [table.deal.shown[seat] for seat in order], [names[seat] for seat in order]
    shown: list[Part] = [scores.all_hands(hands, owners, compact=True)]
    if not sheet:
        shown = []
    elif preferences().text_only:
        owned = zip(owners, hands, strict=True)
        shown = [small(f"{seats.bold(name)} {code(cards(hand))}") for name, hand in owned]
    return [DIVIDER, small(_("**Last deal:** {ending}").format(ending=how)), *last_turn, *shown]
