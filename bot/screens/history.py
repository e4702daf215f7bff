"""Past matches: the list, one match move by move, its record, and a player's review of it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.language import _
from bot.screens import scores, seats
from bot.screens.games import SCREENS
from bot.screens.hand import cards_and_table
from bot.screens.ids import Verb
from bot.screens.parts import File, Part, Screen, Shown, button, option, rows, screen, select
from bot.screens.text import cards, code, dotted, escaped, minus, plain, small, tenths
from bot.tables.archive import PastMatch
from bot.tables.table import Table
from db.values import Maker
from engine.game import Move, View
from engine.record import write_record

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


def history_screen(game: str, listing: Listing, tables: Sequence[Table], more: bool) -> Screen:
    player_id, page = listing
    heading = "### " + _("Past matches of {game}").format(game=SCREENS[game].title)
    if not tables:
        return screen(
            heading, _("No finished match yet. Play one with `/{game} start`.").format(game=game)
        )
    lines, choices = [], []
    for number, table in enumerate(tables, page * PAGE + 1):
        names, totals, won = seats.names(table), table.sight(None).totals, scores.winners(table)
        players = [
            f"{'🏆 ' if seat in won else ''}{escaped(name)} ({minus(totals[seat])})"
            for seat, name in enumerate(names)
        ]
        lines.append(f"**{number}.** " + dotted(*players, f"<t:{round(table.ended_at or 0)}:d>"))
        choices.append(option(f"{number}. {', '.join(map(plain, names))}", table.id))
    paging = rows(
        button("◀", Verb.HISTORY.of(game, player_id, page - 1), enabled=page > 0),
        button("▶", Verb.HISTORY.of(game, player_id, page + 1), enabled=more),
    )
    opener = select(_("Open a match"), Verb.STEP.of("", 0, "", *listing), choices)
    return screen(heading, *lines, opener, *(paging if page or more else []))


def step_screen(past: PastMatch, step: int, listing: Listing) -> Screen:
    table, positions = past.table, past.positions()
    step = min(max(step, 0), len(positions) - 1)
    words, names = SCREENS[table.game_name], seats.names(table)
    match, made = positions[step].match, positions[step].made
    view = match.deal.view(None)
    deals = [number for number, position in enumerate(positions) if position.made is None]
    earlier = max((number for number in deals if number < step), default=0)
    later = min((number for number in deals if number > step), default=len(positions) - 1)
    stood_in = made and made.maker is not Maker.PERSON and made.seat in table.people
    hands = [
        f"**{seat + 1} · {escaped(name)}** {code(cards(match.deal.hands[seat]))}"
        + (f"\n{words.score(view, seat)}" if view.outcome else "")
        for seat, name in enumerate(names)
    ]

    def to(label: str, target: int, tag: str) -> dict[str, object]:
        inside = target != step and 0 <= target < len(positions)
        return button(label, Verb.STEP.of(table.id, target, tag, *listing), enabled=inside)

    where = _("Deal {deal}, move {move}").format(
        deal=match.dealt, move=step - max(number for number in deals if number <= step)
    )
    return screen(
        "### " + dotted(words.title, where),
        words.story(view, names)[-1] if made else _("The cards are dealt."),
        small(_("The computer made this move for them.")) if stood_in else None,
        *(words.ending(view, names) if view.outcome else []),
        words.board(view),
        *words.on_the_table(view),
        scores.all_hands(match.deal.hands),
        *hands,
        *rows(
            to("⏮", earlier, "deal"),
            to("◀", step - 1, "back"),
            to("▶", step + 1, "on"),
            to("⏭", later, "last"),
        ),
        *rows(
            button(_("Back"), Verb.HISTORY.of(table.game_name, *listing)),
            button(_("Review"), Verb.REVIEW.of(table.id)),
            button(_("Record"), Verb.RECORD.of(table.id)),
        ),
    )


def record_screen(past: PastMatch) -> Screen:
    record = past.record(seats.names(past.table))
    return screen(
        _("The whole match. `tunge replay` checks its moves and its shuffle."),
        File(f"{past.table.game_name}-{past.table.id}.json", write_record(record)),
    )


def review_screen(table: Table, slips: Sequence[Slip], judged: int, of: int) -> Screen:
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
