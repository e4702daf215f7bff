"""A night's live message, and the lines and buttons that its other messages share with it."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from bot.language import _, ngettext, pgettext
from bot.night import controls, reading
from bot.night.reading import FEWEST
from bot.night.scoring import NightLine
from bot.screens import options
from bot.screens.controls import OWN_TABLE, ShowRules
from bot.screens.games import SCREENS
from bot.screens.invitation import NewTable
from bot.screens.parts import Colour, Component, Screen, Style, button, rows, screen
from bot.screens.result import MEDALS
from bot.screens.scores import ResultParts
from bot.screens.text import distinct, dotted, escaped, shortened, small, when
from bot.tables.view import TableView
from db.nights import Attendance, Night, NightStage
from engine.games import GAMES

LINES_IN_PUBLIC = 10
LONGEST_IN_A_LIST = 14


def live_screen(night: Night, links: Mapping[int, str]) -> Screen:
    """The night's one live message. `links` lead to the tables that are in play."""
    if night.stage is NightStage.SIGN_UP:
        return _sign_up(night)
    if night.over:
        return closed(night)
    lines = standings(night)
    return screen(
        f"### {title(night)}",
        state(night),
        _links(night, links),
        *standings_lines(night, lines[:LINES_IN_PUBLIC]),
        _others(lines, LINES_IN_PUBLIC),
        below=rows(
            standings_button(night),
            join_button(night, Style.PLAIN) if night.round < night.rounds else None,
            _manage(night),
        ),
        colour=Colour.FELT,
    )


def table_result(table: TableView, parts: ResultParts) -> ResultParts:
    """A night's table leads on to the standings."""
    leads_on = button(_("Standings"), controls.TablesStandings(table.id), Style.MAIN)
    return replace(parts, buttons=[leads_on, *parts.buttons])


def nights_won(number: int) -> str | None:
    return "🏆 " + _("Nights won: {number}").format(number=number) if number else None


def too_few(signed_up: int) -> str:
    text = ngettext(
        "A night takes {fewest} people, and {number} has signed up. An ordinary table takes fewer.",
        "A night takes {fewest} people, and {number} have signed up. "
        "An ordinary table takes fewer.",
        signed_up,
    )
    return text.format(fewest=FEWEST, number=signed_up)


def table_button(game: str) -> Component:
    return button(_("Open a table"), NewTable(game), Style.GO)


def names(night: Night, *, short: bool = False) -> dict[int, str]:
    """Each player's name by their id, unlike any other's. A list of everyone needs them `short`."""
    people = sorted((entry.player for entry in night.entries), key=lambda player: player.id)
    given = [player.name or _("Erased player") for player in people]
    if short:
        given = [shortened(name, LONGEST_IN_A_LIST) for name in given]
    return dict(zip((player.id for player in people), distinct(given), strict=True))


def title(night: Night) -> str:
    return _("{game} night").format(game=SCREENS[night.game].title)


def state(night: Night) -> str:
    match night.stage:
        case NightStage.SIGN_UP if night.scheduled:
            start = f"{when(night.due_at)} (<t:{round(night.due_at)}:f>)"
            return _("It starts {when}.").format(when=start)
        case NightStage.SIGN_UP:
            name = escaped(names(night)[reading.organiser(night).id])
            return _("It begins when {name} presses **Start**.").format(name=name)
        case NightStage.PLAYING:
            return round_name(night)
        case NightStage.BREAK:
            text = _("Round {number} of {rounds} starts {when}.")
            return text.format(number=night.round + 1, rounds=night.rounds, when=when(night.due_at))
        case NightStage.FINISHED:
            return _("It is over.")
        case NightStage.CANCELLED:
            return _("It was called off.")
        case NightStage.TOO_FEW:
            return _("Too few signed up.")


def closed(night: Night) -> Screen:
    return screen(dotted(f"**{title(night)}**", state(night)), colour=Colour.OVER)


def round_name(night: Night) -> str:
    return _("Round {number} of {rounds}").format(number=night.round, rounds=night.rounds)


def table_name(number: int) -> str:
    return _("Table {number}").format(number=number)


def standings(night: Night) -> list[NightLine]:
    """The standings to show. There are none until a table has ended, since all would be level."""
    ended = any(sitting.score is not None for sitting in night.sittings)
    return reading.standings(night) if ended else []


def standings_lines(
    night: Night, lines: Sequence[NightLine], own_id: int | None = None, *, short: bool = True
) -> Iterator[str]:
    named, entries = names(night, short=short), {entry.player.id: entry for entry in night.entries}
    for line in lines:
        entry = entries[line.player_id]
        name = (
            "**" + _("You") + "**" if line.player_id == own_id else escaped(named[line.player_id])
        )
        rank = MEDALS.get(entry.place or 0, f"{line.rank}\\.")
        resting = " 💤" if entry.attendance is Attendance.OUT and not night.over else ""
        yield dotted(f"{rank} {name}{resting}", f"**{_points(line.points)}**")


def join_button(night: Night, style: Style = Style.GO) -> Component:
    return button(_("Join"), controls.JoinNight(night.game, night.id), style)


def leave_button(night: Night) -> Component:
    return button(_("Leave"), controls.LeaveNight(night.game, night.id))


def hand_button(night: Night) -> Component:
    return button(_("My hand"), controls.NightHand(night.game, night.id), Style.MAIN)


def standings_button(night: Night) -> Component:
    return button(_("Standings"), controls.ShowStandings(night.game, night.id))


def _sign_up(night: Night) -> Screen:
    named, people, chosen = names(night, short=True), reading.attending(night), night.options
    rounds = ngettext("{number} round", "{number} rounds", night.rounds).format(number=night.rounds)
    rules = [name for name, _meaning in options.house_rules(GAMES[night.game], chosen)]
    count = _("Signed up: {number}").format(number=len(people))
    needed = _("it takes {fewest}").format(fewest=FEWEST) if len(people) < FEWEST else None
    return screen(
        f"## 🏆 {title(night)}",
        state(night),
        small(dotted(rounds, options.deals(chosen.deals), _(options.CLOCK_NAMES[chosen.clock]))),
        small(dotted(*rules)) if rules else None,
        dotted(f"**{count}**", needed),
        ", ".join(escaped(named[player.id]) for player in people),
        below=[
            *rows(
                join_button(night),
                button(_("Start"), controls.StartNight(night.game, night.id), Style.MAIN),
                leave_button(night),
            ),
            *rows(button(_("Rules"), ShowRules(night.game, OWN_TABLE, False)), _manage(night)),
        ],
    )


def _links(night: Night, links: Mapping[int, str]) -> str | None:
    numbered = enumerate((table[0].match_id for table in reading.tables(night, night.round)), 1)
    watch = [f"[{table_name(number)}]({links[id]})" for number, id in numbered if id in links]
    return "👀 " + dotted(*watch) if watch else None


def _others(lines: Sequence[NightLine], shown: int) -> str | None:
    rest = len(lines) - shown
    return small(_("and {number} more").format(number=rest)) if rest > 0 else None


def _points(points: Fraction) -> str:
    return f"{float(points):.2f}".replace(".", pgettext("decimal mark", "."))


def _manage(night: Night) -> Component:
    return button(_("Manage"), controls.Manage(night.game, night.id))
