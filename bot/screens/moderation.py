"""Moderation: void matches, barred members and fresh boards, each with its question."""

from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec import Struct

from bot.language import _
from bot.screens.controls import CHOSEN, ChangeSettings, Control, Id
from bot.screens.games import SCREENS
from bot.screens.parts import (
    Component,
    Screen,
    Style,
    button,
    member_select,
    option,
    rows,
    screen,
    select,
)
from bot.screens.text import dotted, escaped, plain, small
from bot.tables.view import TableView
from db.moderation import FreshStart, ScoredMatch

MOST_BARS_SHOWN = 20


class Moderate(Control, frozen=True, tag="moderation"): ...


class AskVoid(Control, frozen=True, tag="askvoid"):
    match_id: Id
    which: str = ""


class SetVoid(Control, frozen=True, tag="void"):
    match_id: Id
    voided: bool


class AskBar(Control, frozen=True, tag="askbar"):
    user_id: Id


class SetBar(Control, frozen=True, tag="bar"):
    user_id: Id
    barred: bool


class AskFreshStart(Control, frozen=True, tag="askafresh"):
    undo: bool


class StartAfresh(Control, frozen=True, tag="afresh"): ...


class UndoFreshStart(Control, frozen=True, tag="unafresh"):
    ordinal: Id
    """Names the fresh start, so that a second press does not undo the one before it."""


class Decisions(Struct, frozen=True, kw_only=True):
    """What a server's managers have decided, and the latest matches that they could void."""

    counted: Sequence[ScoredMatch]
    voided: Sequence[ScoredMatch]
    barred: Sequence[int | None]
    fresh_start: FreshStart | None
    recounting: bool


def moderation_screen(decided: Decisions, news: str = "") -> Screen:
    """`news` says what has just been done."""
    fresh, since = decided.fresh_start, _("The boards began afresh on {day}.")
    return screen(
        "### " + _("Moderation"),
        news and f"**{news}**",
        small(_("The boards are being recounted. Games go on.")) if decided.recounting else None,
        _matches(_("Void a match"), "counted", decided.counted),
        _matches(_("Count a match again"), "voided", decided.voided),
        _barred(decided.barred),
        member_select(_("Bar or unbar a member"), AskBar(CHOSEN)),
        since.format(day=_day(fresh.started_at)) if fresh else None,
        *rows(
            button(_("Back"), ChangeSettings("")),
            button(_("Start boards afresh"), AskFreshStart(False)),
            button(_("Undo fresh start"), AskFreshStart(True)) if fresh else None,
        ),
    )


def void_button(table: TableView) -> Component | None:
    """For a manager who looks at a past match."""
    label = _("Count again") if table.voided else _("Void")
    return button(label, AskVoid(table.id)) if table.verdict else None


def void_question(match: ScoredMatch) -> Screen:
    names = ", ".join(map(escaped, _names(match)))
    which = dotted(SCREENS[match.game].title, names, f"<t:{round(match.ended_at)}:f>")
    if match.voided:
        return _question(
            _("Count this match again?"),
            [which, _("It returns to the leaderboards, ratings and stats.")],
            button(_("Count again"), SetVoid(match.id, False), Style.MAIN),
        )
    effect = _(
        "It leaves the leaderboards, ratings and stats, and stays in the history. "
        "You can undo this."
    )
    yes = button(_("Void"), SetVoid(match.id, True), Style.DANGER)
    return _question(_("Void this match?"), [which, effect], yes)


def bar_question(user_id: int, is_barred: bool) -> Screen:
    if is_barred:
        return _question(
            _("Lift this bar?"),
            [_("{member} can then play here again.").format(member=_member(user_id))],
            button(_("Lift the bar"), SetBar(user_id, False), Style.MAIN),
        )
    effect = _(
        "{member} leaves every table in this server, which may lose them a match in play, and "
        "can sit at no other. Their results stay. You can lift the bar."
    ).format(member=_member(user_id))
    yes = button(_("Bar from games"), SetBar(user_id, True), Style.DANGER)
    return _question(_("Bar this member?"), [effect], yes)


def fresh_start_question(to_undo: FreshStart | None) -> Screen:
    if to_undo:
        effect = _("The matches from before {day} count again, with all those played since.")
        return _question(
            _("Undo the fresh start?"),
            [effect.format(day=_day(to_undo.started_at))],
            button(_("Undo fresh start"), UndoFreshStart(to_undo.ordinal), Style.MAIN),
        )
    effect = _(
        "In both games, the leaderboards, ratings and stats begin again from nothing. "
        "Past matches stay in the history. You can undo this."
    )
    yes = button(_("Start boards afresh"), StartAfresh(), Style.DANGER)
    return _question(_("Start the boards afresh?"), [effect], yes)


def _question(heading: str, lines: Sequence[str], yes: Component) -> Screen:
    return screen(f"### {heading}", *lines, *rows(yes, button(_("Cancel"), Moderate())))


def _matches(prompt: str, which: str, matches: Sequence[ScoredMatch]) -> Component | None:
    options = [
        option(
            ", ".join(map(plain, _names(match))),
            match.id,
            # A select cannot show a time in the reader's own zone.
            dotted(
                SCREENS[match.game].title,
                f"{datetime.fromtimestamp(match.ended_at, UTC):%Y-%m-%d %H:%M} UTC",
            ),
        )
        for match in matches
    ]
    return select(prompt, AskVoid(CHOSEN, which), options) if options else None


def _barred(user_ids: Sequence[int | None]) -> str | None:
    members = [_member(id) if id else _("Erased player") for id in user_ids[:MOST_BARS_SHOWN]]
    if more := len(user_ids) - len(members):
        members.append(f"+{more}")
    return _("Barred: {members}").format(members=", ".join(members)) if members else None


def _names(match: ScoredMatch) -> list[str]:
    return [name or _("Erased player") for name in match.people]


def _member(user_id: int) -> str:
    """Discord shows their present name for this, so none is stored. It notifies nobody."""
    return f"<@{user_id}>"


def _day(moment: float) -> str:
    return f"<t:{round(moment)}:d>"
