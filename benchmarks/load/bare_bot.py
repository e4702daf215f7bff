"""The floor: a discord.py bot that answers each click with ready-made messages and files.

It reads them from the file that it is given, in the order in which the clicks will come.
"""

import asyncio
import gc
import io
import os
import pickle
import sys
from pathlib import Path
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

Sending = tuple[list[dict[str, Any]], list[tuple[str, bytes]]]
"""One message: its components, and its files by name."""


class ReadyMade(discord.ui.LayoutView):
    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


async def main(script: list[list[Sending]]) -> None:
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    ready = iter([[(ReadyMade(parts), files) for parts, files in answer] for answer in script])
    # Otherwise the collector would charge the floor for walking through the whole script.
    gc.freeze()

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        edit: Any = interaction.response.edit_message
        for view, files in next(ready):
            attachments = [discord.File(io.BytesIO(content), name) for name, content in files]
            await edit(view=view, attachments=attachments)
            edit = interaction.edit_original_response

    await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main(pickle.loads(Path(sys.argv[1]).read_bytes())))
