"""`/cards`: what belongs to no one game."""

from discord import Interaction
from discord.app_commands import command
from discord.ext import commands

from bot.actions import settings
from bot.actions.app import App
from bot.cogs.attend import ANY_GAME, Action, attend
from bot.language import N_
from bot.screens.rules import help_screen
from bot.screens.settings import privacy_screen


class CardsCommands(
    commands.GroupCog, group_name="cards", group_description=N_("Help and settings")
):
    def __init__(self, app: App) -> None:
        self._app = app

    @command(description=N_("What this bot plays, and how to begin"))
    async def help(self, interaction: Interaction) -> None:
        await self._attend(interaction, lambda caller: caller.send(help_screen()))

    @command(description=N_("This server's language, channels and defaults (Manage Server)"))
    async def settings(self, interaction: Interaction) -> None:
        await self._attend(interaction, settings.settings)

    @command(description=N_("Your language, how cards look, and reminders"))
    async def preferences(self, interaction: Interaction) -> None:
        await self._attend(interaction, settings.preferences)

    @command(description=N_("See, download or erase what is kept about you"))
    async def privacy(self, interaction: Interaction) -> None:
        await self._attend(interaction, lambda caller: caller.send(privacy_screen()))

    async def _attend(self, interaction: Interaction, action: Action) -> None:
        await attend(self._app, interaction, ANY_GAME, action)
