"""Rules and lessons."""

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.screens import controls, refusals
from bot.screens.game import LessonStep
from bot.screens.games import SCREENS
from bot.screens.lesson import landing_screen, task_screen
from bot.screens.rules import IN_PLACE, rules_screen, shuffle_screen
from bot.tables.lobby import default_options
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables
from engine.errors import Illegal, Unreadable
from engine.games import GAMES


class Learning:
    """Teaches the games. A lesson stores nothing: its step travels in its controls' ids."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    @handles(controls.ShowRules)
    async def rules(self, caller: Caller, control: controls.ShowRules) -> None:
        """Show the rules, with the house rules of the table in question or else of a new one."""
        game, table_id = GAMES[control.game], control.table_id
        own = caller.own_table(self._tables)
        if not caller.clicked and own and own.game_name == game.name:
            table_id = own.id
        options = default_options(game, caller.settings)
        if table_id:
            table = await caller.table(self._tables, table_id)
            game, options = table.game, table.options
        show = caller.turn_to if control.which == IN_PLACE else caller.send
        await show(rules_screen(game, options, table_id, more=control.more))

    @handles(controls.ShowShuffle)
    async def shuffle(self, caller: Caller, control: controls.ShowShuffle) -> None:
        table = await caller.table(self._tables, control.table_id)
        await caller.turn_to(shuffle_screen(table.view()))

    @handles(controls.Learn)
    async def learn(self, caller: Caller, control: controls.Learn) -> None:
        _step(control.game, control.step)
        await caller.turn_to(task_screen(control.game, control.step))

    @handles(controls.LessonCards)
    async def choose_cards(self, caller: Caller, control: controls.LessonCards) -> None:
        _step(control.game, control.step)
        chosen = controls.cards_chosen(control.others, caller.chosen)
        await caller.turn_to(task_screen(control.game, control.step, chosen=chosen))

    @handles(controls.LessonMove)
    async def try_move(self, caller: Caller, control: controls.LessonMove) -> None:
        game, step = GAMES[control.game], _step(control.game, control.step)
        try:
            move = game.read_move(control.move)
            step.deal.play(move)
        except (Illegal, Unreadable) as error:
            mistake = refusals.of_move(error, game, step.deal.view(0))
        else:
            if step.is_right(move):
                await caller.turn_to(landing_screen(game.name, control.step, move))
                return
            mistake = step.correction
        await caller.turn_to(task_screen(game.name, control.step, mistake=mistake))


def _step(game: str, number: int) -> LessonStep:
    steps = SCREENS[game].lesson()
    if number not in range(len(steps)):
        raise Refusal(No.UNKNOWN_CONTROL)
    return steps[number]
