"""A night's messages: the sign-up, the standings, the mentions and the podium."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from bot.language import _, ngettext, pgettext
from bot.night import controls, reading
from bot.night.reading import FEWEST
from bot.night.scoring import NightLine
from bot.screens import options
from bot.screens.controls import OWN_TABLE, ShowRules
from bot.screens.games import SCREENS
from bot.screens.invitation import NewTable
from bot.screens.parts import Colour, Component, Part, Screen, Style, button, mention, rows, screen
from bot.screens.result import MEDALS
from bot.screens.scores import ResultParts
from bot.screens.text import distinct, dotted, escaped, listed, shortened, small, when
from bot.tables.view import TableView
from db.nights import Attendance, Night, NightStage
from db.values import Player
from engine.games import GAMES

LINES_IN_PUBLIC = 10
LONGEST_IN_A_LIST = 14


def board(night: Night, links: Mapping[int, str]) -> Screen:
    """The night's one live message. `links` lead to the tables that are in play."""
    if night.stage is NightStage.SIGN_UP:
        return _sign_up(night)
    if night.over:
        return _closed(night)
    lines = _standings(night)
    return screen(
        f"### {_title(night)}",
        _state(night),
        _links(night, links),
        *_written(night, lines[:LINES_IN_PUBLIC]),
        _others(lines, LINES_IN_PUBLIC),
        below=rows(
            _show_standings(night),
            _join(night, Style.PLAIN) if night.round < night.rounds else None,
            _manage(night),
        ),
        colour=Colour.FELT,
    )


def own_standings(night: Night, user_id: int, *first: Part) -> Screen:
    """Every line of the standings, for one reader, with what that reader can do."""
    entry, lines = reading.entry_of(night, user_id), _standings(night)
    own_id, attends = entry.player.id if entry else None, reading.is_attending(night, user_id)
    seated = reading.table_of(night, user_id) in reading.in_play(night)
    buttons = []
    if not night.over:
        buttons.append(_my_hand(night) if seated else None)
        if night.round < night.rounds and not reading.is_removed(night, user_id):
            buttons.append(_leave(night) if attends else _join(night))
    scoring = _("A table gives up to 1 point: the share of your opponents that you beat.")
    return screen(
        *first,
        f"### {_title(night)}",
        _state(night),
        *_written(night, lines, own_id),
        small(scoring) if night.round else None,
        below=rows(*buttons),
    )


def next_for(night: Night, user_id: int) -> str | None:
    """What the next round holds for a person."""
    if night.over:
        return None
    if reading.is_removed(night, user_id):
        return _("You were removed from this night.")
    if not night.round:
        return _("You are signed up.") if reading.is_attending(night, user_id) else None
    if night.round == night.rounds:
        return _("This is the last round.")
    if reading.is_attending(night, user_id):
        return _("You play in round {number}. I will mention you.").format(number=night.round + 1)
    return _("You sit out from the next round, until you join.")


def announcement(night: Night, elsewhere: Sequence[Player]) -> Screen | None:
    """The new message that a stage begins with. `elsewhere` are at other tables in the channel."""
    if night.stage is NightStage.PLAYING:
        return _call_to_tables(night, elsewhere)
    if night.stage is NightStage.FINISHED:
        return _podium(night)
    if night.stage is NightStage.CANCELLED and night.round:
        return _closed(night)
    if night.stage is NightStage.TOO_FEW and (few := reading.attending(night)):
        text = f"{_mentions(few)} {too_few(len(few))}"
        return mention(text, _user_ids(few), ordinary_table(night.game))
    if night.stage is NightStage.BREAK and night.waits and elsewhere:
        text = _("{mentions}, the night is waiting for you. Finish or leave your other table.")
        return mention(text.format(mentions=_mentions(elsewhere)), _user_ids(elsewhere))
    return None


def table_result(table: TableView, parts: ResultParts) -> ResultParts:
    """A night's table leads on to the standings."""
    standings = button(_("Standings"), controls.TablesStandings(table.id), Style.MAIN)
    return replace(parts, buttons=[standings, *parts.buttons])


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


def ordinary_table(game: str) -> Component:
    return button(_("Open a table"), NewTable(game), Style.GO)


def names(night: Night, *, short: bool = False) -> dict[int, str]:
    """Each player's name by their id, unlike any other's. A list of everyone needs them `short`."""
    people = sorted((entry.player for entry in night.entries), key=lambda player: player.id)
    given = [player.name or _("Erased player") for player in people]
    if short:
        given = [shortened(name, LONGEST_IN_A_LIST) for name in given]
    return dict(zip((player.id for player in people), distinct(given), strict=True))


def _title(night: Night) -> str:
    return _("{game} night").format(game=SCREENS[night.game].title)


def _state(night: Night) -> str:
    match night.stage:
        case NightStage.SIGN_UP if night.scheduled:
            start = f"{when(night.due_at)} (<t:{round(night.due_at)}:f>)"
            return _("It starts {when}.").format(when=start)
        case NightStage.SIGN_UP:
            name = escaped(names(night)[reading.organiser(night).id])
            return _("It begins when {name} presses **Start**.").format(name=name)
        case NightStage.PLAYING:
            return _round(night)
        case NightStage.BREAK:
            text = _("Round {number} of {rounds} starts {when}.")
            return text.format(number=night.round + 1, rounds=night.rounds, when=when(night.due_at))
        case NightStage.FINISHED:
            return _("It is over.")
        case NightStage.CANCELLED:
            return _("It was called off.")
        case NightStage.TOO_FEW:
            return _("Too few signed up.")


def _closed(night: Night) -> Screen:
    return screen(dotted(f"**{_title(night)}**", _state(night)), colour=Colour.OVER)


def _round(night: Night) -> str:
    return _("Round {number} of {rounds}").format(number=night.round, rounds=night.rounds)


def _sign_up(night: Night) -> Screen:
    named, people, chosen = names(night, short=True), reading.attending(night), night.options
    rounds = ngettext("{number} round", "{number} rounds", night.rounds).format(number=night.rounds)
    rules = [name for name, _meaning in options.house_rules(GAMES[night.game], chosen)]
    count = _("Signed up: {number}").format(number=len(people))
    needed = _("it takes {fewest}").format(fewest=FEWEST) if len(people) < FEWEST else None
    return screen(
        f"## 🏆 {_title(night)}",
        _state(night),
        small(dotted(rounds, options.deals(chosen.deals), _(options.CLOCK_NAMES[chosen.clock]))),
        small(dotted(*rules)) if rules else None,
        dotted(f"**{count}**", needed),
        ", ".join(escaped(named[player.id]) for player in people),
        below=[
            *rows(
                _join(night),
                button(_("Start"), controls.StartNight(night.game, night.id), Style.MAIN),
                _leave(night),
            ),
            *rows(button(_("Rules"), ShowRules(night.game, OWN_TABLE, False)), _manage(night)),
        ],
    )


def _links(night: Night, links: Mapping[int, str]) -> str | None:
    numbered = enumerate((table[0].match_id for table in reading.tables(night, night.round)), 1)
    watch = [f"[{_table(number)}]({links[id]})" for number, id in numbered if id in links]
    return "👀 " + dotted(*watch) if watch else None


def _table(number: int) -> str:
    return _("Table {number}").format(number=number)


def _call_to_tables(night: Night, elsewhere: Sequence[Player]) -> Screen:
    by_id = {entry.player.id: entry.player for entry in night.entries}
    lines, called = [f"**{dotted(_title(night), _round(night))}**"], list(elsewhere)
    for number, table in enumerate(reading.tables(night, night.round), 1):
        players = [by_id[each.player_id] for each in table]
        lines.append(f"{_table(number)}: {_mentions(players)}")
        called += players
    if elsewhere and night.round < night.rounds:
        text = _("{mentions}, you are at another table here, so you enter at the next round.")
        lines.append(text.format(mentions=_mentions(elsewhere)))
    elif elsewhere:
        text = _("{mentions}, you are at another table here, so you miss the last round.")
        lines.append(text.format(mentions=_mentions(elsewhere)))
    return mention("\n".join(lines), _user_ids(called), _my_hand(night), _show_standings(night))


def _podium(night: Night) -> Screen:
    named, lines = names(night), _standings(night)
    champions = [escaped(named[entry.player.id]) for entry in night.entries if entry.place == 1]
    heading = _("The night ends with no champion")
    if champions:
        first, *level = champions
        heading = "🏆 " + _("{name} is the champion").format(name=first)
        if level:
            joint = ngettext(
                "{name} is the champion, and so is {others}",
                "{name} is the champion, and so are {others}",
                len(level),
            )
            heading = "🏆 " + joint.format(name=first, others=listed(level))
    podium = [line for line in lines[:LINES_IN_PUBLIC] if champions and line.rank in MEDALS]
    played = ngettext("{number} player", "{number} players", len(lines)).format(number=len(lines))
    rounds = ngettext("{number} round", "{number} rounds", night.round).format(number=night.round)
    return screen(
        f"## {heading}",
        small(dotted(_title(night), rounds, played)),
        *_written(night, podium, short=False),
        _tie_break(lines) if champions else None,
        below=rows(_show_standings(night)),
        colour=Colour.YOUR_TURN if champions else Colour.OVER,
    )


def _tie_break(lines: Sequence[NightLine]) -> str | None:
    """Why one of two with the same points stands higher on the podium."""
    for above, below in pairwise(lines[: len(MEDALS) + 1]):
        if above.points == below.points and above.rank != below.rank:
            return small(_("Equal points go by the opponents' points, and then by the cards."))
    return None


def _standings(night: Night) -> list[NightLine]:
    """Empty until a table has ended, since all would be level."""
    ended = any(sitting.score is not None for sitting in night.sittings)
    return reading.standings(night) if ended else []


def _written(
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


def _others(lines: Sequence[NightLine], shown: int) -> str | None:
    rest = len(lines) - shown
    return small(_("and {number} more").format(number=rest)) if rest > 0 else None


def _points(points: Fraction) -> str:
    return f"{float(points):.2f}".replace(".", pgettext("decimal mark", "."))


def _mentions(players: Sequence[Player]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in _user_ids(players))


def _user_ids(players: Sequence[Player]) -> list[int]:
    return [player.user_id for player in players if player.user_id]


def _join(night: Night, style: Style = Style.GO) -> Component:
    return button(_("Join"), controls.JoinNight(night.game, night.id), style)


def _leave(night: Night) -> Component:
    return button(_("Leave"), controls.LeaveNight(night.game, night.id))


def _my_hand(night: Night) -> Component:
    return button(_("My hand"), controls.NightHand(night.game, night.id), Style.MAIN)


def _show_standings(night: Night) -> Component:
    return button(_("Standings"), controls.ShowStandings(night.game, night.id))


def _manage(night: Night) -> Component:
    return button(_("Manage"), controls.Manage(night.game, night.id))
