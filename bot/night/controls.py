"""A night's command, buttons and selects."""

from bot.screens.controls import AtTable, ForGame, Id, Request


class OpenNight(Request, frozen=True):
    """The command `night`."""

    rounds: int
    deals: int
    clock: int
    minutes: int | None


class AtNight(ForGame, frozen=True):
    """A control that is about one night."""

    night_id: Id


class JoinNight(AtNight, frozen=True, tag="night-join"): ...


class LeaveNight(AtNight, frozen=True, tag="night-leave"): ...


class StartNight(AtNight, frozen=True, tag="night-start"): ...


class NightHand(AtNight, frozen=True, tag="night-hand"):
    """My hand, at whichever table the presser has in this round."""


class ShowStandings(AtNight, frozen=True, tag="night-standings"): ...


class TablesStandings(AtTable, frozen=True, tag="night-of"):
    """The standings of the night to which a table belongs."""


class Manage(AtNight, frozen=True, tag="night-manage"): ...


class RemovePlayer(AtNight, frozen=True, tag="night-remove"):
    player_id: Id
    sure: bool
    which: int = 0
    """Tells apart the selects of a long list."""


class EndAfterRound(AtNight, frozen=True, tag="night-end"): ...


class CancelNight(AtNight, frozen=True, tag="night-cancel"):
    sure: bool
