"""Who hears which language."""

import pytest


async def prefer(person, language):
    await person.slash("cards preferences")
    await person.use(person.private[-1], "prefer:language", [language])


async def set_for_the_server(evening, language):
    manager = evening.person("Mia", manage_guild=True)
    await manager.slash("cards settings")
    await manager.use(manager.private[-1], "settings:language", [language])


@pytest.mark.parametrize(
    ("chosen", "locale", "servers", "heard"),
    [
        ("sr", "da", "en", "Više"),
        (None, "da", "sr", "Mere"),
        (None, "en-GB", "sr", "More"),
        (None, "hr", "sr", "Više"),
        (None, "hr", None, "More"),
    ],
)
async def test_private_messages_follow_the_choice_then_the_locale_then_the_server(
    evening, chosen, locale, servers, heard
):
    ana = evening.ana
    evening.locales[ana.id] = locale
    if chosen:
        await prefer(ana, chosen)
    if servers:
        await set_for_the_server(evening, servers)
    await ana.slash("tunge rules")
    assert heard in ana.private[-1].buttons


@pytest.mark.parametrize(
    ("setting", "locale", "heard"),
    [("sr", "da", "Sedi"), (None, "da", "Deltag"), (None, "hr", "Join")],
)
async def test_public_messages_follow_the_servers_setting_then_its_locale(
    evening, setting, locale, heard
):
    evening.locales[evening.guild.id] = locale
    if setting:
        await set_for_the_server(evening, setting)
    await evening.ana.slash("tunge start")
    assert heard in evening.table.buttons


async def test_each_hand_at_one_table_updates_in_its_own_language(evening, game):
    evening.locales[evening.bo.id] = "da"
    await prefer(evening.ana, "sr")
    ana, bo = seated = await evening.sit(game)
    await evening.restart()
    await evening.play(seated, moves=3)
    assert ("Osveži" in ana.hand.buttons, "Opdater" in bo.hand.buttons) == (True, True)
    assert "My hand" in evening.table.buttons


async def test_a_refusal_is_in_the_players_language(evening):
    await prefer(evening.ana, "sr")
    await evening.ana.slash("tunge draw")
    assert "Ne sediš" in evening.ana.told


async def test_every_command_and_option_is_described_in_danish(evening):
    def described(parts):
        for part in parts:
            yield part
            yield from described(part.get("options", ()))

    everything = list(described(evening.env.backend.commands[None].values()))
    assert len(everything) > 50
    for part in everything:
        assert part["description_localizations"].keys() == {"da"}
        assert part["description"] != part["description_localizations"]["da"]
        assert len(part["description_localizations"]["da"]) <= 100
