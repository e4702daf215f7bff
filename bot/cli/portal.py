"""The application as Discord's developer portal has it, and what is wrong with its settings."""

from collections.abc import Iterator

import discord
from msgspec import Struct

from bot.client import PERMISSIONS

_SERVERS = "0"
"""Discord's key for an installation in a server, as against one in a person's account."""
_WHERE = "on your application's Installation page"


class _Install(Struct):
    scopes: list[str]
    permissions: str


class _Context(Struct):
    oauth2_install_params: _Install | None = None


class Application(Struct):
    """Discord's answer about the application, as far as it matters here."""

    id: str
    name: str
    bot_require_code_grant: bool = False
    interactions_endpoint_url: str | None = None
    integration_types_config: dict[str, _Context] | None = None

    def faults(self) -> Iterator[str]:
        """Each setting that keeps the bot from working, with its fix."""
        if self.interactions_endpoint_url:
            yield (
                "Discord sends this bot's commands elsewhere: on your application's General "
                "Information page, clear Interactions Endpoint URL."
            )
        if self.bot_require_code_grant:
            yield (
                "The invite link will not work: on your application's Bot page, "
                "turn off Requires OAuth2 Code Grant."
            )
        if self.integration_types_config and _SERVERS not in self.integration_types_config:
            yield f"No server can add the bot: {_WHERE}, tick Guild Install."
        if self._install and "bot" not in self._install.scopes:
            yield (
                "The Add App button on the bot's profile adds the commands without the bot: "
                f"{_WHERE}, give Guild Install the scope bot and the permissions "
                f"{permission_names(PERMISSIONS)}."
            )

    def notes(self) -> Iterator[str]:
        """Each setting that only some servers will suffer from."""
        if self._install and "bot" in self._install.scopes:
            asked = discord.Permissions(int(self._install.permissions))
            if not asked.administrator and (missing := PERMISSIONS & ~asked):
                yield (
                    f"The Add App button on the bot's profile asks for too little: {_WHERE}, "
                    f"give Guild Install the permissions {permission_names(missing)}."
                )

    @property
    def _install(self) -> _Install | None:
        return (self.integration_types_config or {}).get(_SERVERS, _Context()).oauth2_install_params


def permission_names(permissions: discord.Permissions) -> str:
    """As Discord's own settings spell them."""
    names = ", ".join(name.replace("_", " ").title() for name, given in permissions if given)
    return names.replace("Read Messages", "View Channel").replace(" In ", " in ")
