"""`/tunge`: its start and its moves."""

from discord import Interaction
from discord.app_commands import Choice, command, describe

from bot.cogs.game import Computers, Deals, GameCommands, Named, start_options
from bot.language import N_
from bot.screens.tunge import typed
from engine.tunge.moves import DRAW, PASS


class TungeCommands(GameCommands, group_name="tunge", group_description=N_("Play Tunge")):
    """The slash commands that only Tunge has."""

    @command(description=N_("Open a table"))
    @start_options
    async def start(
        self,
        interaction: Interaction,
        with1: Named = None,
        with2: Named = None,
        with3: Named = None,
        deals: Deals | None = None,
        computers: Computers = 0,
        level: str | None = None,
        clock: int | None = None,
    ) -> None:
        await self.open(
            interaction, [with1, with2, with3], computers, deals=deals, level=level, clock=clock
        )

    @command(description=N_("Play a combination"))
    @describe(cards=N_("Such as 7 8 9, or A K"))
    async def play(self, interaction: Interaction, cards: str) -> None:
        await self.move(interaction, lambda view: typed.play(view, cards))

    @play.autocomplete("cards")
    async def plays(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return await self.suggest(interaction, lambda view, names: typed.plays(view, names, text))

    @command(description=N_("Draw a card from the stock"))
    async def draw(self, interaction: Interaction) -> None:
        await self.move(interaction, lambda view: DRAW)

    @command(name="pass", description=N_("Pass, once the stock is empty"))
    async def pass_(self, interaction: Interaction) -> None:
        await self.move(interaction, lambda view: PASS)
