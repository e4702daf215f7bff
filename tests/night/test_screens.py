"""The largest night's messages, with the longest names, stay within Discord's limits."""

from itertools import count

import pytest
from msgspec.structs import replace

from bot.language import LANGUAGES
from bot.night import progress, prompts, reading, screens
from bot.night.announcements import announcement
from bot.screens.look import Look, looking
from db.nights import Attendance, Entry, Night, NightStage, Sitting
from db.values import Options, Player
from tests.chat.messages import check_limits, walk

ID = 2**63 - 10_000


def a_night(names, game="tonk", rounds=10):
    """Just before its last round's results, with places that go by the seat."""
    people = [Player(ID + number, ID + number, name) for number, name in enumerate(names)]
    night = Night(
        **{"id": ID, "server_id": ID, "channel_id": ID, "opened_at": 0, "due_at": 2e9},
        game=game,
        options=Options(20, {}),
        language="en",
        scheduled=False,
        rounds=rounds,
        entries=tuple(map(Entry, people)),
    )
    ids = count(ID)
    for number in (rounds - 1, rounds):
        ended = number < rounds
        sittings = [
            Sitting(number, id, player.id, 0 if ended else None, place if ended else None)
            for table, id in zip(progress.next_tables(night, people, 1), ids, strict=False)
            for place, player in enumerate(table, 1)
        ]
        night = replace(night, sittings=(*night.sittings, *sittings))
    return replace(night, round=rounds, stage=NightStage.PLAYING)


def text(shown):
    return "\n".join(part.get("content", "") for part in walk(shown.components))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_night_of_sixty_four_fits_in_its_messages(language):
    playing = a_night(["*" * 32] * 64)
    resting = tuple(replace(entry, attendance=Attendance.OUT) for entry in playing.entries)
    links = dict.fromkeys(reading.in_play(playing), f"https://discord.com/channels/{ID}/{ID}/{ID}")
    for night in (
        *(replace(playing, stage=stage, waits=1) for stage in NightStage),
        replace(playing, rounds=11, entries=resting),
        progress.finish(playing),
    ):
        with looking(Look(language)):
            shown = [
                screens.live_screen(night, links),
                prompts.own_standings(night, ID, prompts.next_for(night, ID)),
                announcement(night, reading.attending(night)[:1]),
                prompts.panel(night, "Done."),
                prompts.ask_to_remove(night, ID, unseats=True),
                prompts.ask_to_cancel(night),
            ]
        for each in filter(None, shown):
            check_limits(each.components)
            assert len(each.content or "") <= 2000
            assert "{" not in text(each) + (each.content or "")
    assert text(screens.live_screen(playing, links)).count("https://") == 22


def test_namesakes_are_told_apart_and_a_name_stays_text():
    night = replace(a_night(["Mila", "Mila", "@everyone", "**x**"]), stage=NightStage.SIGN_UP)
    assert "Mila, Mila (2), @\u200beveryone, \\*\\*x\\*\\*" in text(screens.live_screen(night, {}))


def test_two_who_are_level_on_everything_share_the_title():
    night = progress.finish(a_night(["Ana", "Bo", "Cira", "Dan"]))
    first, second = (entry.player.name for entry in night.entries if entry.place == 1)
    podium = text(announcement(night, []))
    assert f"{first} is the champion, and so is {second}" in podium
    assert podium.count("🥇") == 2


def test_the_champion_and_whoever_may_be_removed_are_named_in_full():
    names = [f"Alexandra Katarina Petrovic no {number}" for number in range(4)]
    playing = a_night(names, "tunge")
    over = progress.finish(playing)
    (champion,) = (entry.player.name for entry in over.entries if entry.place == 1)
    podium = text(announcement(over, []))
    assert f"{champion} is the champion" in podium
    assert f"🥇 {champion} ·" in podium
    (removal,) = (part for part in walk(prompts.panel(playing).components) if "options" in part)
    assert [option["label"] for option in removal["options"]] == names
    assert f"Remove {names[0]}?" in text(prompts.ask_to_remove(playing, ID, unseats=False))
