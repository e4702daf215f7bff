"""A night's private questions and refusals: the organiser's panel, and why something cannot be."""

from bot.language import N_, _
from bot.night import controls, reading
from bot.night.progress import NightReason, NightRefusal
from bot.night.screens import names, ordinary_table, too_few
from bot.screens.controls import CHOSEN
from bot.screens.parts import (
    MOST_OPTIONS,
    Component,
    Screen,
    Style,
    button,
    chunks,
    option,
    rows,
    screen,
    select,
)
from bot.screens.text import escaped, plain, when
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
        return screen(too_few(round(error.figure)), *rows(ordinary_table(game)))
    text = _(_REFUSALS[error.why])
    return screen(text.format(game=game, figure=round(error.figure), when=when(error.figure)))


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
        text.format(name=escaped(names(night)[player_id])),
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
    named = names(night)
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
