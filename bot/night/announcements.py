"""The new message that each stage of a night begins with: its mentions, or the podium."""

from collections.abc import Sequence
from itertools import pairwise

from bot.language import _, ngettext
from bot.night import reading, screens
from bot.night.scoring import NightLine
from bot.screens.parts import Colour, Screen, mention, rows, screen
from bot.screens.result import MEDALS
from bot.screens.text import dotted, escaped, listed, small
from db.nights import Night, NightStage
from db.values import Player


def announcement(night: Night, elsewhere: Sequence[Player]) -> Screen | None:
    """The new message that a stage begins with. `elsewhere` are at other tables in the channel."""
    if night.stage is NightStage.PLAYING:
        return _call_to_tables(night, elsewhere)
    if night.stage is NightStage.FINISHED:
        return _podium(night)
    if night.stage is NightStage.CANCELLED and night.round:
        return screens.closed(night)
    if night.stage is NightStage.TOO_FEW and (few := reading.attending(night)):
        text = f"{_mentions(few)} {screens.too_few(len(few))}"
        return mention(text, _user_ids(few), screens.table_button(night.game))
    if night.stage is NightStage.BREAK and night.waits and elsewhere:
        text = _("{mentions}, the night is waiting for you. Finish or leave your other table.")
        return mention(text.format(mentions=_mentions(elsewhere)), _user_ids(elsewhere))
    return None


def _call_to_tables(night: Night, elsewhere: Sequence[Player]) -> Screen:
    by_id = {entry.player.id: entry.player for entry in night.entries}
    lines = [f"**{dotted(screens.title(night), screens.round_name(night))}**"]
    called = list(elsewhere)
    for number, table in enumerate(reading.tables(night, night.round), 1):
        players = [by_id[each.player_id] for each in table]
        lines.append(f"{screens.table_name(number)}: {_mentions(players)}")
        called += players
    if elsewhere and night.round < night.rounds:
        text = _("{mentions}, you are at another table here, so you enter at the next round.")
        lines.append(text.format(mentions=_mentions(elsewhere)))
    elif elsewhere:
        text = _("{mentions}, you are at another table here, so you miss the last round.")
        lines.append(text.format(mentions=_mentions(elsewhere)))
    return mention(
        "\n".join(lines),
        _user_ids(called),
        screens.hand_button(night),
        screens.standings_button(night),
    )


def _podium(night: Night) -> Screen:
    named, lines = screens.names(night), screens.standings(night)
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
    podium = [
        line for line in lines[: screens.LINES_IN_PUBLIC] if champions and line.rank in MEDALS
    ]
    played = ngettext("{number} player", "{number} players", len(lines)).format(number=len(lines))
    rounds = ngettext("{number} round", "{number} rounds", night.round).format(number=night.round)
    return screen(
        f"## {heading}",
        small(dotted(screens.title(night), rounds, played)),
        *screens.standings_lines(night, podium, short=False),
        _tie_break(lines) if champions else None,
        below=rows(screens.standings_button(night)),
        colour=Colour.YOUR_TURN if champions else Colour.OVER,
    )


def _tie_break(lines: Sequence[NightLine]) -> str | None:
    """Why one of two with the same points stands higher on the podium."""
    for above, below in pairwise(lines[: len(MEDALS) + 1]):
        if above.points == below.points and above.rank != below.rank:
            return small(_("Equal points go by the opponents' points, and then by the cards."))
    return None


def _mentions(players: Sequence[Player]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in _user_ids(players))


def _user_ids(players: Sequence[Player]) -> list[int]:
    return [player.user_id for player in players if player.user_id]
