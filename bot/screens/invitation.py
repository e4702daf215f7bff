"""A challenge: the invitation, the seats that a lobby holds, and its host's say over them."""

from bot.language import _, ngettext
from bot.screens import controls, seats
from bot.screens.games import SCREENS
from bot.screens.parts import Component, Screen, Style, button, mention, option, select
from bot.screens.text import dotted, escaped, listed, plain
from bot.tables.view import TableView
from db.values import GuestStatus


class Accept(controls.AtTable, frozen=True, tag="accept"):
    """Join, on any message but the table's own."""


class Decline(controls.AtTable, frozen=True, tag="decline"): ...


class OpenSeats(controls.AtTable, frozen=True, tag="unlock"): ...


class RemovePerson(controls.AtTable, frozen=True, tag="eject"):
    player_id: controls.Id


class NewTable(controls.ForGame, frozen=True, tag="open"): ...


def invitation(table: TableView) -> Screen | None:
    """The one message that mentions a challenge's guests, while any is still to answer."""
    user_ids = [guest.player.user_id or 0 for guest in table.expected if guest.mentioned_by]
    if not user_ids:
        return None
    text = ngettext(
        "{mentions}, {host} challenges you to {game}.",
        "{mentions}, {host} challenges you all to {game}.",
        len(user_ids),
    ).format(
        mentions=" ".join(f"<@{user_id}>" for user_id in user_ids),
        host=seats.these(seats.names(table), [table.host or 0]),
        game=SCREENS[table.game_name].title,
    )
    accept = button(_("Join"), Accept(table.id), Style.MAIN)
    return mention(text, user_ids, accept, decline_button(table))


def not_mentioned(table: TableView) -> str:
    """Tells the host who must hear of the challenge in some other way. It does not say why."""
    names = [escaped(guest.player.name) for guest in table.expected if not guest.mentioned_by]
    text = _("I will not mention {names} this time. Their seat is held, so tell them yourself.")
    return text.format(names=listed(names)) if names else ""


def guest_lines(table: TableView) -> list[str]:
    """A line for the guests who are still to answer, and one for those who have declined."""
    states = {GuestStatus.INVITED: _("invited"), GuestStatus.DECLINED: _("declined")}
    lines = []
    for status, state in states.items():
        names = [escaped(guest.player.name) for guest in table.guests if guest.status is status]
        if names and not table.kind.open_seats:
            lines.append(dotted(", ".join(names), state))
    return lines


def decline_button(table: TableView) -> Component | None:
    return button(_("Decline"), Decline(table.id)) if table.expected else None


def open_seats_button(table: TableView) -> Component | None:
    return None if table.kind.open_seats else button(_("Let anyone join"), OpenSeats(table.id))


def removal_select(table: TableView) -> Component | None:
    """For the host: everyone else who has a seat, or for whom one is held."""
    names = seats.names(table)
    people = {
        seat.player.id: names[number]
        for number, seat in enumerate(table.seats)
        if seat.player and number != table.host
    } | {guest.player.id: guest.player.name for guest in table.expected}
    choices = [
        option(plain(name), id, _("They cannot rejoin this table.")) for id, name in people.items()
    ]
    control = RemovePerson(table.id, controls.CHOSEN)
    return select(_("Remove someone"), control, choices) if choices else None
