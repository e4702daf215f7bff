"""`/tonk`: its start and its moves."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, command, describe

from bot.cogs.game import Computers, Deals, GameCommands, Named, choices, start_options
from bot.language import N_
from bot.screens.tonk import typed
from engine.tonk.moves import DRAW, KNOCK, TAKE, Discard, Hit, Spread

_PRESETS = {
    "tonkbit": N_("TonkBit: the Danish rules"),
    "classic": N_("American: the usual variations"),
}


class TonkCommands(GameCommands, group_name="tonk", group_description=N_("Play Tonk")):
    """The slash commands that only Tonk has."""

    @command(description=N_("Open a table"))
    @start_options
    @describe(preset=N_("Which house rules are on"))
    @app_commands.choices(preset=choices(_PRESETS))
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
        preset: str | None = None,
    ) -> None:
        await self.open(
            interaction,
            [with1, with2, with3],
            computers,
            preset,
            deals=deals,
            level=level,
            clock=clock,
        )

    @command(description=N_("Draw a card from the stock"))
    async def draw(self, interaction: Interaction) -> None:
        await self.move(interaction, lambda view: DRAW)

    @command(description=N_("Take the top card of the pile"))
    async def take(self, interaction: Interaction) -> None:
        await self.move(interaction, lambda view: TAKE)

    @command(description=N_("Knock, if you think that your count is the lowest"))
    async def knock(self, interaction: Interaction) -> None:
        await self.move(interaction, lambda view: KNOCK)

    @command(description=N_("Lay down three or more cards"))
    @describe(cards=N_("Such as 4 5 6, or 8 8 8"))
    async def spread(self, interaction: Interaction, cards: str) -> None:
        await self.move(interaction, lambda view: typed.spread(view, cards))

    @command(description=N_("Add cards to a spread on the table"))
    @describe(
        cards=N_("Such as 7, or 7h 8h"), spread=N_("The spread's number, if more than one fits")
    )
    async def hit(self, interaction: Interaction, cards: str, spread: int | None = None) -> None:
        await self.move(interaction, lambda view: typed.hit(view, cards, spread))

    @command(description=N_("Discard a card, and end your turn"))
    @describe(card=N_("Such as K, or 9c"))
    async def discard(self, interaction: Interaction, card: str) -> None:
        await self.move(interaction, lambda view: typed.discard(view, card))

    @spread.autocomplete("cards")
    async def spreads(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return await self.suggest(interaction, lambda view, _: typed.moves(view, Spread, text))

    @hit.autocomplete("cards")
    async def hits(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return await self.suggest(interaction, lambda view, _: typed.moves(view, Hit, text))

    @discard.autocomplete("card")
    async def discards(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return await self.suggest(interaction, lambda view, _: typed.moves(view, Discard, text))
