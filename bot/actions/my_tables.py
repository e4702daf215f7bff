"""Finding a table again: the list of a person's own, and posting one for all to see."""

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.screens.controls import Request
from bot.screens.table_lists import Watch, my_games_screen, which_to_watch
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables


class MyGames(Request, frozen=True):
    """The command `/cards games`."""


class PostTable(Request, frozen=True):
    """The command `table`."""


class TableLists:
    """Helps a player back to their tables, and an onlooker to the one that they want."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    @handles(MyGames)
    async def my_games(self, caller: Caller, request: MyGames) -> None:
        user_id = caller.user_id
        views = [
            table.view(table.seat_of(user_id))
            for table in self._tables.of_person(caller.server_id, user_id)
            if table.holds(user_id) or table.expects(user_id)
        ]
        await caller.send(my_games_screen(views))

    @handles(PostTable)
    async def post_table(self, caller: Caller, request: PostTable) -> None:
        """Post the caller's table here again. An onlooker chooses, if there are several."""
        here = caller.tables_here(self._tables)
        others = [table for table in here if table.game_name == caller.game]
        if self._tables.seating(caller.channel_id, caller.user_id) or not others:
            table = await caller.table(self._tables)
            await (caller.post if table.kind.public else caller.show_hand)(table)
        elif len(others) == 1:
            await caller.post(others[0])
        else:
            await caller.send(which_to_watch([table.view() for table in others]))

    @handles(Watch)
    async def watch(self, caller: Caller, control: Watch) -> None:
        table = await caller.open_table(self._tables, control.table_id)
        if table not in self._tables.in_channel(caller.channel_id):
            raise Refusal(No.NO_SUCH_MATCH)
        await caller.post(table)
