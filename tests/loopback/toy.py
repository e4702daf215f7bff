"""A tiny discord.py bot, to prove the server with. It counts clicks, and shows a picture."""

import asyncio
import io
import os

import discord
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from discord.http import Route

PICTURE = b"\x89PNG\r\n--\r\n\r\n\x00\xff\r\n"


def picture(name="count.png"):
    return discord.File(io.BytesIO(PICTURE), name)


def screen(text, shows="count.png"):
    options = [discord.SelectOption(label=word) for word in ("one", "two")]
    box = ui.Container(
        ui.TextDisplay(text),
        ui.ActionRow(ui.Button(label="Count", custom_id=f"count:{text[:20]}")),
        ui.ActionRow(ui.Select(custom_id="pick", options=options)),
    )
    if shows:
        item = discord.MediaGalleryItem(f"attachment://{shows}", description="A number")
        box.add_item(ui.MediaGallery(item))
    view = ui.LayoutView().add_item(box)
    view.stop()
    return view


class Toy(discord.AutoShardedClient):
    """With `obedient` off it only queues what it hears, for a test to answer."""

    def __init__(self, **shards):
        super().__init__(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01, **shards)
        self.obedient = True
        self.heard = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)
        group = app_commands.Group(name="toy", description="A toy")
        self.tree.add_command(group)

        @group.command(description="Start counting")
        async def start(
            interaction,
            first: app_commands.Range[int, 0, 9] = 0,
            word: str = "",
            friend: discord.Member | None = None,
        ):
            if self.obedient:
                view = screen(friend.display_name if friend else str(first))
                await interaction.response.send_message(view=view, file=picture())

        @start.autocomplete("word")
        async def words(interaction, typed):
            return [app_commands.Choice(name=typed + "!", value=typed)]

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """discord.py would wait five seconds here."""

    async def on_interaction(self, interaction):
        if not self.obedient:
            self.heard.put_nowait(interaction)
        elif interaction.type is discord.InteractionType.component:
            data = interaction.data
            text = data["values"][0] if "values" in data else str(int(data["custom_id"][6:]) + 1)
            await interaction.response.edit_message(view=screen(text))


if __name__ == "__main__":
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    Toy(shard_count=2).run(os.environ["DISCORD_TOKEN"])
