"""A refusal in words. It is private, costs nothing, and says what to do instead."""

from collections.abc import Iterator

from bot.language import N_, _, ngettext
from bot.screens import controls
from bot.screens.games import SCREENS
from bot.screens.invitation import NewTable
from bot.screens.parts import Component, Style, button, rows
from bot.screens.text import SUIT_SIGNS, cards, code, escaped, listed, rank, when
from bot.tables.refusals import No, Refusal
from engine.errors import Common, Illegal
from engine.game import Game, View, most_players
from engine.games import GAMES
from engine.typed import MOST_CHARACTERS, Lacking, NotACard, TooLong

_REFUSALS = {
    No.CLOSED: N_("That table has closed. Open a new one with `/{game} start`."),
    No.STALE: N_("The table has just changed. Have another look, and try again."),
    No.NO_TABLE: N_("You are not at a table in this channel. Open one with `/{game} start`."),
    No.NO_LOBBY: N_("No table here is waiting for players. Open one with `/{game} start`."),
    No.NO_SUCH_MATCH: N_("There is no such match in this server."),
    No.STILL_IN_PLAY: N_("That match is still in play, so it cannot be opened."),
    No.SEALED: N_("Others can still play these cards, so that stays closed. It opens {when}."),
    No.CHANNEL_FULL: N_(
        "This channel has all the tables it can hold ({figure}). Join one, or use another channel."
    ),
    No.SEATED_ELSEWHERE: N_(
        "You already sit at a table in this channel. Play on there, or use `/{game} leave`."
    ),
    No.NOT_SEATED: N_("You are not seated at this table. Open your own with `/{game} start`."),
    No.LEFT: N_("You have left this table. Use `/{game} join` to take your seat again."),
    No.TABLE_FULL: N_("This table seats only {figure}."),
    No.TOO_MANY_SEATED: N_("Those rules seat only {figure}. Free a seat first."),
    No.LOBBY_FULL: N_("This table seats only {figure}."),
    No.NOT_INVITED: N_("This table is only for those who are invited."),
    No.REMOVED: N_("The host has removed you from this table."),
    No.INVITED_SELF: N_("You cannot invite yourself. To play alone, use `/{game} solo`."),
    No.INVITED_BOT: N_("A bot cannot be invited. To play computers, use `/{game} solo`."),
    No.TOO_MANY_INVITED: N_("That is too many: this table seats {figure}, you included."),
    No.OWN_TABLE: N_("That is your own table, where you are a player like the others."),
    No.NOT_HOST: N_("Only the host can do that."),
    No.HOST_STARTS: N_("The host starts. If they stay silent, anyone seated can {when}."),
    No.STARTED: N_("That match has already started. Open another table with `/{game} start`."),
    No.NOT_STARTED: N_("The match has not started yet."),
    No.BETWEEN_DEALS: N_("This deal is over."),
    No.NOT_YOUR_TURN: N_("It is not your turn."),
    No.NOT_YOURS: N_("That is someone else's. Use `/{game} hand` for your own cards."),
    No.OTHER_GAME: N_(
        "Your table in this channel plays another game. Use `/{game} hand` to see it."
    ),
    No.OTHERS_REMAIN: N_(
        "You can take the win only when all the other people have left or are away."
    ),
    No.PLAYED_TO_THE_END: N_("This match cannot be ended by agreement."),
    No.NO_HINTS: N_("Hints are off at this table. The host can allow them before a match."),
    No.NEVER_HINTS: N_("Hints are off at this table."),
    No.BARRED: N_("A manager has barred you from the games in this server."),
    No.NOT_A_MANAGER: N_("That needs the Manage Server permission."),
    No.NOT_A_MODERATOR: N_("Closing other people's table needs the Manage Messages permission."),
    No.NOT_IN_MATCH: N_("You did not play in that match."),
    No.UNKNOWN_CONTROL: N_("That control no longer works. Try `/cards help`."),
    No.TOO_FAST: N_("That was a little too fast. Wait a moment, and try again."),
    No.BUSY: N_("I am very busy just now. Nothing is lost: try again in a moment."),
    No.NOT_IN_A_SERVER: N_("Games are played in a server's channels."),
}
SAID_IN_THE_HAND = (No.NOT_YOUR_TURN, No.BETWEEN_DEALS, No.NO_HINTS, No.NEVER_HINTS, No.STALE)
_NEEDING_A_TABLE = (
    *(No.CLOSED, No.NO_TABLE, No.NO_LOBBY, No.NOT_SEATED, No.LOBBY_FULL, No.STARTED),
    *(No.NOT_INVITED, No.REMOVED, No.NOT_IN_MATCH),
)
_PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "connect": N_("Connect"),
    "attach_files": N_("Attach Files"),
}


def of_table(refusal: Refusal, game: str) -> str:
    game, figure = refusal.game or game, round(refusal.figure)
    text = _(_REFUSALS[refusal.reason]).format(game=game, figure=figure, when=when(refusal.figure))
    if refusal.reason is No.TOO_MANY_INVITED:
        return " ".join([text, *_larger_presets(GAMES[game], figure)])
    return text


def _larger_presets(game: Game, seats: int) -> Iterator[str]:
    for name, rules in game.presets.items():
        if (most := most_players(game, rules)) > seats:
            text = _("The **{preset}** preset seats {figure}.")
            yield text.format(preset=SCREENS[game.name].preset(name)[0], figure=most)


def way_on(refusal: Refusal, game: str) -> list[Component]:
    """The buttons that lead on from a refusal, if any do."""
    new_table = button(_("New table"), NewTable(game), Style.MAIN)
    solo = button(_("Play solo"), controls.Practise(game))
    if refusal.reason in _NEEDING_A_TABLE:
        return rows(new_table, solo)
    if refusal.reason in (No.CHANNEL_FULL, No.INVITED_SELF, No.INVITED_BOT):
        return rows(solo)
    if refusal.table_id:
        return rows(button(_("Join"), controls.Join(refusal.table_id), Style.MAIN))
    return []


def of_move(error: ValueError, game: Game, view: View) -> str:
    """For a move that is unreadable or illegal."""
    words = SCREENS[game.name]
    match error:
        case Illegal(reason=Common.NOT_HELD):
            return _("You do not hold {cards}.").format(cards=code(cards(error.cards)))
        case Illegal(reason=Common.REPEATED):
            return _("You hold only one {card}.").format(card=code(cards(error.cards)))
        case Illegal(reason=Common.DEAL_OVER):
            return of_table(Refusal(No.BETWEEN_DEALS), game.name)
        case Illegal():
            return words.refusal(error, view)
        case Lacking():
            suit = error.typed.suit
            card = code(rank(error.typed.rank) + ("" if suit is None else SUIT_SIGNS[suit]))
            if not error.held:
                return _("You do not hold {cards}.").format(cards=card)
            return _("You hold only {number} of {card}.").format(number=error.held, card=card)
        case TooLong():
            return _("That is too long. The limit in characters is {most}.").format(
                most=MOST_CHARACTERS
            )
        case NotACard():
            unread = _("“{word}” is not a card.").format(word=escaped(error.word))
            return f"{unread} {_how_to_type()}"
    return _how_to_type()


def _how_to_type() -> str:
    return _("Type cards like `7 8 9`, `10 J Q` or `7h`.")


def lacking(permissions: list[str]) -> str:
    text = ngettext(
        "I lack the permission {names} in this channel. Ask a moderator to give it to me.",
        "I lack the permissions {names} in this channel. Ask a moderator to give them to me.",
        len(permissions),
    )
    return "⚠️ " + text.format(
        names=listed([f"**{_(_PERMISSIONS[name])}**" for name in permissions])
    )


def not_invited(link: str) -> str:
    text = _(
        "This server has my commands, but I am not in it, so I cannot show a table. "
        "Someone with **Manage Server** can [invite me]({link})."
    )
    return "⚠️ " + text.format(link=link)


def file_refused() -> str:
    return "⚠️ " + _("Discord will not let me upload a file here. Try again later.")


def outside_thread() -> str:
    return "⚠️ " + _("I am not a member of this private thread. Mention me here to add me.")


def wrong_channel(channels: tuple[int, ...]) -> str:
    allowed = listed([f"<#{channel}>" for channel in channels])
    return _("In this server, games start in {channels}.").format(channels=allowed)


def not_saved(reference: str) -> str:
    text = _(
        "My storage is not answering, so that did not go through. Try again in a moment. "
        "({reference})"
    )
    return text.format(reference=code(reference))


def apology(reference: str) -> str:
    text = _(
        "Sorry, something went wrong on my side. If it happens again, give the bot's operator "
        "this reference: {reference}"
    )
    return text.format(reference=code(reference))
