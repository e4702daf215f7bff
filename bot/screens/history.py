"""Past matches: the list, one match move by move, its record, and a player's review of it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.language import _
from bot.screens import controls, moderation, result, scores, seats
from bot.screens.games import SCREENS
from bot.screens.hand import cards_and_table
from bot.screens.parts import File, Part, Screen, Shown, button, option, rows, screen, select
from bot.screens.text import cards, code, dotted, escaped, minus, plain, small, tenths
from bot.tables.view import ReplayView, TableView
from db.values import Maker
from engine.game import Move, View

PAGE = 8


class Listing(NamedTuple):
    """A page of the history: one player's, or with an id of 0 the whole server's."""

    player_id: int = 0
    page: int = 0


class Slip(Struct, frozen=True):
    """A move that cost points, with what its player could see."""

    deal: int
    view: View
    made: Move
    better: Move
    cost: float


def history_screen(game: str, listing: Listing, tables: Sequence[TableView], more: bool) -> Screen:
    player_id, page = listing
    heading = "### " + _("Past matches of {game}").format(game=SCREENS[game].title)
    if not tables:
        return screen(
            heading, _("No finished match yet. Play one with `/{game} start`.").format(game=game)
        )
    lines, choices = [], []
    for number, table in enumerate(tables, page * PAGE + 1):
        names, totals, won = seats.names(table), table.totals, result.winners(table)
        players = [
            f"{'🏆 ' if seat in won else ''}{escaped(name)} ({minus(totals[seat])})"
            for seat, name in enumerate(names)
        ]
        day, void = f"<t:{round(table.ended_at or 0)}:d>", _("void") if table.voided else None
        lines.append(f"**{number}.** " + dotted(*players, day, void))
        choices.append(option(f"{number}. {', '.join(map(plain, names))}", table.id))
    paging = rows(
        button("◀", controls.ShowHistory(game, player_id, page - 1), enabled=page > 0),
        button("▶", controls.ShowHistory(game, player_id, page + 1), enabled=more),
    )
    opener = select(
        _("Open a match"), controls.StepThrough(controls.CHOSEN, 0, "", *listing), choices
    )
    return screen(heading, *lines, opener, *(paging if page or more else []))


def step_screen(replay: ReplayView, listing: Listing, *, manager: bool = False) -> Screen:
    table, step, view, made = replay.table, replay.step, replay.deal, replay.made
    words, names, deals = SCREENS[table.game_name], seats.names(table), replay.deal_starts
    begun = [start for start in deals if start <= step]
    earlier = max((start for start in deals if start < step), default=0)
    later = min((start for start in deals if start > step), default=replay.last_step)
    stood_in = made and made.maker is not Maker.PERSON and made.seat in table.people
    hands = [
        f"**{seat + 1} · {escaped(name)}** {code(cards(replay.hands[seat]))}"
        + (f"\n{laid}" if (laid := words.laid_by(view, seat)) else "")
        + (f"\n{words.score(view, seat)}" if view.outcome else "")
        for seat, name in enumerate(names)
    ]

    def to(label: str, target: int, tag: str) -> dict[str, object]:
        inside = target != step and 0 <= target <= replay.last_step
        return button(label, controls.StepThrough(table.id, target, tag, *listing), enabled=inside)

    where = _("Deal {deal}, move {move}").format(deal=len(begun), move=step - begun[-1])
    return screen(
        "### " + dotted(words.title, where),
        words.story(view, names)[-1] if made else _("The cards are dealt."),
        small(_("The computer made this move for them.")) if stood_in else None,
        *(words.ending(view, names) if view.outcome else []),
        *map(small, words.payments(view, names)),
        words.board(view),
        *words.on_the_table(view),
        scores.all_hands(replay.hands, names),
        *hands,
        *rows(
            to("⏮", earlier, "deal"),
            to("◀", step - 1, "back"),
            to("▶", step + 1, "on"),
            to("⏭", later, "last"),
        ),
        *rows(
            button(_("Back"), controls.ShowHistory(table.game_name, *listing)),
            button(_("Review"), controls.Review(table.id)),
            button(_("Record"), controls.SendRecord(table.id)),
            moderation.void_button(table) if manager else None,
        ),
    )


def record_screen(table: TableView, record: bytes) -> Screen:
    return screen(
        _("The whole match. `tunge replay` checks its moves and its shuffle."),
        File(f"{table.game_name}-{table.id}.json", record),
    )


def review_screen(table: TableView, slips: Sequence[Slip], judged: int, of: int) -> Screen:
    words, names = SCREENS[table.game_name], seats.names(table)
    parts: list[Part] = []
    pictured = set()
    for slip in slips:
        verdict = _("You chose {made}. Better was {better}, by about {points} points.").format(
            made=code(words.move(slip.made)),
            better=code(words.move(slip.better)),
            points=tenths(slip.cost),
        )
        parts.append("### " + _("Deal {deal}").format(deal=slip.deal))
        for part in cards_and_table(words, slip.view, names, ()):
            # A message cannot hold one picture twice.
            if not (isinstance(part, Shown) and part in pictured):
                parts.append(part)
            pictured.add(part if isinstance(part, Shown) else None)
        parts.append(verdict)
    partly = _("Doubtful moves judged: {judged} of {all}.").format(judged=judged, all=of)
    return screen(
        "## " + _("Review"),
        *(parts or [_("None of your moves was clearly worse than the hard computer's.")]),
        small(_("Judged only by what you could see at the time.")),
        small(partly) if judged < of else None,
    )
