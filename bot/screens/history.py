"""Past matches: the list, one match move by move, and its record."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language import _
from bot.screens import controls, moderation, result, scores, seats
from bot.screens.front_door import play_button
from bot.screens.games import SCREENS
from bot.screens.parts import (
    Component,
    File,
    Part,
    Screen,
    button,
    option,
    rows,
    screen,
    select,
)
from bot.screens.stats import no_match_yet
from bot.screens.text import cards, code, dotted, escaped, minus, plain, small
from bot.screens.widths import fitted
from bot.tables.view import ReplayView, TableView
from db.values import Maker

PAGE = 6
WINNERS_WIDTH, NAME_WIDTH = 125, 120


class Listing(NamedTuple):
    """A page of the history: one player's, or with an id of 0 the whole server's."""

    player_id: int = 0
    page: int = 0


class ShareMatch(controls.AtTable, frozen=True, tag="sharematch"): ...


def history_screen(
    game: str, listing: Listing, matches: Sequence[TableView], more: bool, whose: str | None = None
) -> Screen:
    player_id, page = listing
    heading = "### " + _("Past matches of {game}").format(game=SCREENS[game].title)
    if not matches:
        nobodys = _("No finished match yet.") if whose is None else no_match_yet(game, whose)
        return screen(heading, nobodys, *rows(play_button(game)))
    numbered = list(enumerate(matches, page * PAGE + 1))
    choices = [
        option(f"{number}. {', '.join(map(plain, seats.names(match)))}", match.id)
        for number, match in numbered
    ]
    paging = rows(
        button("◀", controls.ShowHistory(game, player_id, page - 1), enabled=page > 0),
        button("▶", controls.ShowHistory(game, player_id, page + 1), enabled=more),
    )
    return screen(
        heading,
        None if whose is None else small(escaped(whose)),
        *(line for number, match in numbered for line in _entry(number, match)),
        select(_("Open a match"), controls.StepThrough(controls.CHOSEN, 0, "", *listing), choices),
        *(paging if page or more else []),
        colour=None,
    )


def _entry(number: int, table: TableView) -> list[str]:
    """Who won and when, and under that everyone's total, in the order of the result."""
    names = seats.names(table)
    if won := result.winners(table):
        winners = ", ".join(names[seat] for seat in won)
        outcome = f"🏆 **{escaped(fitted(winners, WINNERS_WIDTH))}**"
    else:
        outcome = _("No winner") if table.places else _("No result")
    players = []
    for seat in result.by_place(table):
        total = f" **{minus(table.totals[seat])}**" if table.totals else ""
        absence = f" ({why})" if (why := result.absence(table, seat)) else ""
        players.append(escaped(fitted(names[seat], NAME_WIDTH)) + total + absence)
    day = f"<t:{round(table.ended_at or 0)}:d>"
    return [
        f"{code(str(number))} " + dotted(outcome if table.totals else None, day),
        small(dotted(*players, _("void") if table.voided else None)),
    ]


def step_screen(replay: ReplayView, listing: Listing, *, manager: bool = False) -> Screen:
    """One position with every hand face up; or, one step past the last, the result."""
    table = replay.table
    the_end = replay.last_step + table.kind.in_history  # Any other has its result elsewhere.
    step = min(replay.step, the_end)

    def to(label: str, target: int, which: str) -> Component:
        control = controls.StepThrough(table.id, target, which, *listing)
        return button(label, control, enabled=target != step and 0 <= target <= the_end)

    stepping = rows(
        to("⏮", max((start for start in replay.deal_starts if start < step), default=0), "deal"),
        to("◀", step - 1, "back"),
        to("▶", step + 1, "on"),
        to("⏭", min((s for s in replay.deal_starts if s > step), default=the_end), "last"),
    )
    of_history = [
        button(_("Back"), controls.ShowHistory(table.game_name, *listing)),
        button(_("Share"), ShareMatch(table.id)),
    ]
    others = rows(
        *(of_history if table.kind.in_history else []),
        button(_("Review"), controls.Review(table.id)),
        button(_("Record"), controls.SendRecord(table.id)),
        moderation.void_button(table) if manager else None,
    )
    if step > replay.last_step:
        return result.result_screen(table, [*stepping, *others])
    return screen(*_position(replay), *stepping, *others, colour=None)


def _position(replay: ReplayView) -> list[Part]:
    table, view, made = replay.table, replay.deal, replay.made
    words, names = SCREENS[table.game_name], seats.names(table)
    begun = [start for start in replay.deal_starts if start <= replay.step]
    where = _("Deal {deal}, move {move}").format(deal=len(begun), move=replay.step - begun[-1])
    stood_in = made and made.maker is not Maker.PERSON and made.seat in table.people
    hands: list[Part] = []
    for seat, name in enumerate(names):
        held = f"{seat + 1} · {seats.bold(name)} {code(cards(replay.hands[seat]))}"
        score = words.score(view, seat) if view.outcome else None
        hands += [small(dotted(held, score)), words.laid_by(view, seat)]
    return [
        f"**{dotted(words.title, where)}**",
        words.story(view, names)[-1] if made else _("The cards are dealt."),
        small(_("The computer made this move for them.")) if stood_in else None,
        words.ending(view, names)[0] if view.outcome else None,
        words.board(view),
        *map(small, words.on_the_table(view)),
        scores.all_hands(replay.hands, names, compact=True),
        *hands,
    ]


def shared_screen(table: TableView) -> Screen:
    """A past match's result, for the channel."""
    watch = button(_("Step through"), controls.StepThrough(table.id, 0, "", *Listing()))
    record = button(_("Record"), controls.SendRecord(table.id))
    return result.result_screen(table, rows(watch, record))


def record_screen(table: TableView, record: bytes) -> Screen:
    return screen(
        _("The whole match. `tunge replay` checks its moves and its shuffle."),
        File(f"{table.game_name}-{table.id}.json", record),
    )
