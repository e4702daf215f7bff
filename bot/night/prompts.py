"""A night's private answers: refusals, one reader's standings, and the organiser's panel."""

from bot.language import N_, _
from bot.night import controls, reading, screens
from bot.night.progress import NightReason, NightRefusal
from bot.screens.controls import CHOSEN
from bot.screens.parts import (
    MOST_OPTIONS,
    Component,
    Part,
    Screen,
    Style,
    button,
    chunks,
    option,
    rows,
    screen,
    select,
)
from bot.screens.text import escaped, plain, small, when
from db.nights import Night, NightStage

_REFUSALS = {
    NightReason.OVER: N_("That night is over. Begin another with `/{game} night`."),
    NightReason.FULL: N_("This night is full: it seats {figure}."),
    NightReason.LAST_ROUND: N_("The last round has begun, so there is none left to join."),
    NightReason.REMOVED: N_("You were removed from this night."),
    NightReason.NOT_ORGANISER: N_("Only the night's organiser, or a moderator, can do that."),
    NightReason.ORGANISER_STARTS: N_(
        "The organiser starts the night. If they do not, anyone who has signed up can {when}."
    ),
    NightReason.NOT_IN_THE_NIGHT: N_("You are not in this night."),
}


def refusal(error: NightRefusal, game: str) -> Screen:
    if error.why is NightReason.TOO_FEW:
        return screen(screens.too_few(round(error.figure)), *rows(screens.table_button(game)))
    text = _(_REFUSALS[error.why])
    return screen(text.format(game=game, figure=round(error.figure), when=when(error.figure)))


def own_standings(night: Night, user_id: int, *first: Part) -> Screen:
    """Every line of the standings, for one reader, with what that reader can do."""
    entry, lines = reading.entry_of(night, user_id), screens.standings(night)
    own_id, attends = entry.player.id if entry else None, reading.is_attending(night, user_id)
    seated = reading.table_of(night, user_id) in reading.in_play(night)
    buttons = []
    if not night.over:
        buttons.append(screens.hand_button(night) if seated else None)
        if night.round < night.rounds and not reading.is_removed(night, user_id):
            buttons.append(screens.leave_button(night) if attends else screens.join_button(night))
    scoring = _("A table gives up to 1 point: the share of your opponents that you beat.")
    return screen(
        *first,
        f"### {screens.title(night)}",
        screens.state(night),
        *screens.standings_lines(night, lines, own_id),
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


def panel(night: Night, done: str | None = None) -> Screen:
    """What the organiser can do. `done` says what they have just done."""
    if night.over:
        return screen(done)
    end = None
    if night.round and night.stage is NightStage.BREAK:
        end = _("End now, with these standings")
    elif 0 < night.round < night.rounds:
        end = _("End after this round")
    ends = controls.EndAfterRound(night.game, night.id)
    return screen(
        done,
        "### " + _("Manage the night"),
        *_removal_selects(night),
        *rows(button(end, ends) if end else None),
        *rows(button(_("Cancel the night"), controls.CancelNight(night.game, night.id, False))),
    )


def ask_to_remove(night: Night, player_id: int, *, unseats: bool) -> Screen:
    text = _("Remove {name}? They leave the standings, and cannot join this night again.")
    removes = controls.RemovePlayer(night.game, night.id, player_id, sure=True)
    return screen(
        text.format(name=escaped(screens.names(night)[player_id])),
        _("They also leave their table, and rank last there.") if unseats else None,
        *rows(button(_("Remove"), removes, Style.DANGER), _back(night)),
    )


def ask_to_cancel(night: Night) -> Screen:
    cancels = controls.CancelNight(night.game, night.id, sure=True)
    return screen(
        _("Cancel the night? It will have no champion."),
        _("Matches in play go on, and count for the ratings.") if reading.in_play(night) else None,
        *rows(button(_("Cancel the night"), cancels, Style.DANGER), _back(night)),
    )


def _removal_selects(night: Night) -> list[Component]:
    named = screens.names(night)
    ids = sorted(
        (player.id for player in reading.field(night)), key=lambda id: named[id].casefold()
    )
    lists, selects = chunks(ids, MOST_OPTIONS), []
    for which, some in enumerate(lists):
        choices = [option(plain(named[id]), id) for id in some]
        prompt = _("Remove someone")
        if len(lists) > 1:
            prompt += f" ({choices[0]['label']} – {choices[-1]['label']})"
        removes = controls.RemovePlayer(night.game, night.id, CHOSEN, False, which)
        selects.append(select(prompt, removes, choices))
    return selects


def _back(night: Night) -> Component:
    return button(_("Back"), controls.Manage(night.game, night.id))
