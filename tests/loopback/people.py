"""A person, and what they can do in Discord's client."""

from dataclasses import dataclass, field

from discord import Permissions

from tests.loopback.components import BUTTON, CHANNEL_SELECT, SELECT, USER_SELECT
from tests.loopback.compose import FILE_LIMIT
from tests.loopback.interaction import AUTOCOMPLETE, COMMAND, COMPONENT, Interaction
from tests.loopback.places import APPLICATION_ID, WITHOUT_BOT, member_payload, user_payload


@dataclass(eq=False)
class Person:
    """A member of every guild. Each act is sent at once, and returns an Interaction to await.

    An act that the client would not offer raises ValueError.
    """

    server: object = field(repr=False)
    id: int
    name: str
    locale: str
    permissions: Permissions = field(repr=False)

    def sees(self, channel):
        """The public messages and their own ephemeral ones, oldest first."""
        return self.server.chat.seen(channel, self.id)

    def find(self, channel, label):
        """The newest message they see with that button, or None."""
        return next((each for each in reversed(self.sees(channel)) if label in each.buttons), None)

    def slash(self, channel, command, /, **options):
        data = self.server.commands.use(command, options)
        if named := [each for each in options.values() if isinstance(each, Person)]:
            data["resolved"] = _resolved(named)
        return self._interact(COMMAND, channel, data)

    def autocomplete(self, channel, command, /, **options):
        """The last option given is the one being typed."""
        data = self.server.commands.use(command, options, focused=list(options)[-1])
        return self._interact(AUTOCOMPLETE, channel, data)

    def press(self, message, label):
        buttons = message.buttons
        if label not in buttons:
            raise ValueError(f"No button {label!r} among {list(buttons)}")
        return self.click(message, buttons[label])

    def click(self, message, custom_id, *, as_seen=False):
        """`message` may be a stale copy. The bot is sent the current one, unless `as_seen`."""
        return self._use(message, self._control(message, BUTTON, custom_id), {}, as_seen)

    def select(self, message, custom_id, values, *, as_seen=False):
        select, values = self._control(message, SELECT, custom_id), list(values)
        offered = {option["value"] for option in select["options"]}
        enough = select["min_values"] <= len(values) <= select["max_values"]
        if not enough or len(offered.intersection(values)) != len(values):
            raise ValueError(f"{values} cannot be chosen in {select}")
        return self._use(message, select, {"values": values}, as_seen)

    def select_channels(self, message, custom_id, channels):
        select = self._control(message, CHANNEL_SELECT, custom_id)
        resolved = {str(each.id): each.payload() for each in channels}
        data = {"values": list(resolved), "resolved": {"channels": resolved}}
        return self._use(message, select, data, as_seen=False)

    def select_people(self, message, custom_id, people):
        select = self._control(message, USER_SELECT, custom_id)
        data = {"values": [str(each.id) for each in people], "resolved": _resolved(people)}
        return self._use(message, select, data, as_seen=False)

    def chat(self, channel):
        """Says something. The bot is not told, and can see only that the chat has moved on."""
        channel.last_message_id = self.server.snowflake()

    def member(self):
        member = member_payload(user_payload(self.id, self.name))
        return member | {"nick": None, "permissions": str(self.permissions.value)}

    def _control(self, message, kind, custom_id):
        if message.viewer_id not in (None, self.id):
            raise ValueError(f"{self.name} cannot see another's ephemeral message")
        for control in message.controls:
            if (control["type"], control["custom_id"]) == (kind, custom_id):
                return control
        raise ValueError(f"The message offers no {custom_id!r}")

    def _use(self, message, control, data, as_seen):
        data |= {key: control[key] for key in ("id", "custom_id")}
        data["component_type"] = control["type"]
        sent = message if as_seen else self.server.current(message) or message
        return self._interact(COMPONENT, message.channel, data, sent)

    def _interact(self, kind, channel, data, message=None):
        server, guild = self.server, channel.guild
        interaction = Interaction(server.snowflake(), self, channel, data)
        text = server.tokens.issue(interaction, kind, message and message.id)
        payload = {
            "id": str(interaction.id),
            "application_id": str(APPLICATION_ID),
            "type": kind,
            "token": text,
            "version": 1,
            "data": data,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "channel_id": str(channel.id),
            "channel": channel.payload() | {"permissions": str(self.permissions.value)},
            "member": self.member(),
            "app_permissions": str(
                (channel.bot_permissions if guild.has_bot else WITHOUT_BOT).value
            ),
            "locale": self.locale,
            "guild_locale": guild.locale,
            "context": 0,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(guild.id)},
            "attachment_size_limit": FILE_LIMIT,
        }
        if message:
            payload["message"] = message.payload()
        if guild.has_bot or guild.commands_only:
            interaction.delivered = server.gateway.dispatch(guild, "INTERACTION_CREATE", payload)
        server.tokens.get(text).excused = not interaction.delivered
        return interaction


def _resolved(people):
    members = {str(each.id): each.member() for each in people}
    users = {key: member.pop("user") for key, member in members.items()}
    return {"users": users, "members": members}
