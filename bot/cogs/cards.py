"""`/cards`: what belongs to no one game."""

from discord import Interaction
from discord.app_commands import command
from discord.ext import commands

from bot.actions.front_door import ShowHelp
from bot.actions.my_tables import MyGames
from bot.actions.privacy import ShowPrivacy
from bot.cogs.dispatch import Dispatcher
from bot.language import N_
from bot.screens import controls


class CardsCommands(
    commands.GroupCog, group_name="cards", group_description=N_("Help and settings")
):
    """The slash commands under `/cards`."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    @command(description=N_("What this bot plays, and how to begin"))
    async def help(self, interaction: Interaction) -> None:
        await self._dispatcher.handle(interaction, ShowHelp())

    @command(description=N_("Your tables in this server, with your turns first"))
    async def games(self, interaction: Interaction) -> None:
        await self._dispatcher.handle(interaction, MyGames())

    @command(description=N_("This server's language, channels and defaults (Manage Server)"))
    async def settings(self, interaction: Interaction) -> None:
        await self._dispatcher.handle(interaction, controls.ChangeSettings(""))

    @command(description=N_("Your language, how cards look, and reminders"))
    async def preferences(self, interaction: Interaction) -> None:
        await self._dispatcher.handle(interaction, controls.ChangePreferences(""))

    @command(description=N_("See, download or erase what is kept about you"))
    async def privacy(self, interaction: Interaction) -> None:
        await self._dispatcher.handle(interaction, ShowPrivacy())
