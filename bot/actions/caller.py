"""The person behind one interaction, and the ways to answer them."""

from enum import Enum, auto

from msgspec import Struct

from bot.actions.app import App
from bot.delivery.reply import Reply
from bot.language import ENGLISH
from bot.screens.look import Look
from bot.screens.parts import Part, Screen, screen
from db.values import Player, Preferences, ServerSettings


class Origin(Enum):
    COMMAND = auto()
    PUBLIC = auto()
    """A control on a message that everyone sees."""
    PRIVATE = auto()


class Caller(Struct, kw_only=True):
    app: App
    reply: Reply
    id: int
    """The interaction's."""
    origin: Origin
    game: str
    """The game that the interaction is about, as far as is known."""
    server_id: int
    channel_id: int
    parent_id: int | None
    user_id: int
    name: str
    owns_message: bool
    manages_server: bool
    manages_messages: bool
    lacking: list[str]
    """The permissions that the bot needs here, and does not have."""
    own_language: str | None
    """By their Discord locale, if it is one of ours."""
    server_language: str | None
    preferences: Preferences = Preferences()
    settings: ServerSettings = ServerSettings()

    @property
    def public_language(self) -> str:
        return self.settings.language or self.server_language or ENGLISH

    @property
    def look(self) -> Look:
        language = self.preferences.language or self.own_language or self.public_language
        return Look(language, self.preferences)

    async def enrol(self) -> Player:
        return await self.app.directory.enrol(self.server_id, self.user_id, self.name, self.id)

    async def tell(self, *parts: Part) -> None:
        await self.send(screen(*parts))

    async def send(self, shown: Screen) -> None:
        await self.reply.send(shown, private=True)

    async def turn_to(self, shown: Screen) -> None:
        """In place of the private message that was clicked; else as a new one."""
        if self.origin is Origin.PRIVATE:
            await self.reply.update(shown)
        else:
            await self.send(shown)
