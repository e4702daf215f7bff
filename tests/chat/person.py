"""Someone in the simulated channel."""

from bot.demo.simcord_patches import use_control
from bot.screens.text import card, cards
from db.values import TurnProgress


class Person:
    def __init__(self, evening, actor, channel):
        self.evening = evening
        self.actor = actor
        self.channel = channel
        self.id = actor.id
        self.name = actor.user.global_name

    @property
    def sees(self):
        return self.evening.messages(self.channel, self.id)

    @property
    def private(self):
        return [message for message in self.sees if message.private]

    @property
    def told(self):
        """The text of their newest private message."""
        return self.private[-1].text

    @property
    def hand(self):
        (*_, hand) = (m for m in self.private if any(id.startswith("refresh:") for id in m.ids))
        return hand

    @property
    def hand_text(self):
        return self.hand.text

    @property
    def table(self):
        """The bot's own value for the table at which they sit."""
        return self.evening.app.tables.seating(self.channel.id, self.id)

    @property
    def lobby(self):
        """The public message of their table, before it starts."""
        return next(m for m in self.sees if f"options:{self.table.id}" in m.ids)

    @property
    def view(self):
        return self.table.seen_by(self.table.seat_of(self.id))

    @property
    def holds_what_is_shown(self):
        return cards(self.view.hand) in self.hand_text

    @property
    def on_turn(self):
        return bool(self.table) and self.table.turn == self.table.seat_of(self.id)

    def elsewhere(self, channel):
        return Person(self.evening, self.actor, channel)

    async def slash(self, command, **options):
        return await self.actor.slash(self.channel, command, **options)

    async def suggestions(self, command, option, text):
        return await self.actor.autocomplete(self.channel, command, option, text)

    async def suggested(self, command, option, text):
        return [choice["value"] for choice in await self.suggestions(command, option, text)]

    async def press(self, label, on=None):
        """The button on that message, or on the newest one that has it."""
        on = on or next((m for m in reversed(self.sees) if m.button(label)), None)
        assert on and on.button(label), f"no button {label!r} in {on or self.sees}"
        return await self.use(on, on.button(label)["custom_id"])

    async def choose(self, prompt, *labels, on=None):
        on = on or next((m for m in reversed(self.sees) if prompt in m.selects), None)
        assert on, f"no select {prompt!r} in {self.sees}"
        values = [on.options(prompt)[label]["value"] for label in labels]
        return await self.use(on, on.selects[prompt]["custom_id"], values)

    async def give_up(self, command):
        """Leave or end a match against computers, and say yes to the question."""
        await self.slash(command)
        await self.press("Give up")

    async def add_computer(self):
        await self.press("Options", on=self.lobby)
        await self.press("Add computer")

    async def shuffle(self):
        """What their table's rules say of its shuffle."""
        await self.press("Rules", on=self.evening.table)
        await self.press("Shuffle")
        return self.told

    async def choose_cards(self, cards):
        if self.hand.button("Choose cards"):
            await self.press("Choose cards", on=self.hand)
        for prompt in [p for p in self.hand.selects if p.startswith("Choose cards")]:
            await self.choose(
                prompt, *(card(c) for c in cards if card(c) in self.hand.options(prompt))
            )

    async def use(self, message, custom_id, values=None):
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        return await use_control(self.actor, message.stored, data)

    def moves_on_screen(self):
        return self.hand.moves

    async def tap_a_move(self):
        """The easy computer's move if the hand offers it, and otherwise the first on offer."""
        offered, wish = self.moves_on_screen(), str(self.table.game.easy(self.view))
        await self.use(self.hand, *offered.get(wish, next(iter(offered.values()))))

    async def type_a_move(self):
        verb, *rest = str(self.table.game.easy(self.view)).split()
        options = {"spread": int(rest.pop(0))} if verb == "hit" else {}
        if rest:
            options["card" if verb == "discard" else "cards"] = " ".join(rest).lower()
        await self.slash(f"{self.table.game_name} {verb}", **options)

    async def finish_turn(self):
        await self.tap_a_move()
        while self.on_turn and self.table.stage is TurnProgress.BEGUN:
            await self.tap_a_move()
