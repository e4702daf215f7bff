"""Every form of id that a released version has put on a message still leads to its control."""

import pytest

from bot.screens import controls as c
from tests.chat.conftest import errors, evening  # noqa: F401

RELEASED = {
    "join:7": c.Join(7),
    "leave:7": c.Leave(7),
    "add:7": c.AddComputer(7),
    "remove:7": c.RemoveComputer(7),
    "start:7": c.Start(7),
    "cancel:7": c.Cancel(7),
    "options:7": c.OpenOptions(7),
    "option:7:wait_turns": c.SetOption(7, "wait_turns"),
    "hand:7": c.MyHand(7),
    "mine:7": c.NewHand(7),
    "refresh:7": c.Refresh(7),
    "move:7:3:draw:": c.MakeMove(7, 3, "draw", ""),
    "move:7:3:play 4C 5D:hint": c.MakeMove(7, 3, "play 4C 5D", "hint"),
    "choose:7:3:48:1": c.ChooseCards(7, 3, 48, "1"),
    "hint:7:3": c.AskHint(7, 3),
    "next:7:3": c.NextDeal(7, 3),
    "end:7:1": c.VoteToEnd(7, wanted=True),
    "end:7:0": c.VoteToEnd(7, wanted=False),
    "win:7": c.TakeWin(7),
    "rematch:7": c.Rematch(7),
    "record:7": c.SendRecord(7),
    "review:7": c.Review(7),
    "step:7:-1:back:-1:2": c.StepThrough(7, -1, "back", -1, 2),
    "rules:tonk:7:0": c.ShowRules("tonk", 7, more=False),
    "rules:tonk:0:1:turn": c.ShowRules("tonk", 0, more=True, which="turn"),
    "learn:tunge": c.Learn("tunge"),
    "move:tunge:2:draw:": c.LessonMove("tunge", 2, "draw", ""),
    "choose:tunge:2:0:0": c.LessonCards("tunge", 2, 0, "0"),
    "practise:tunge": c.Practise("tunge"),
    "board:tonk:people:all:wins:1:on": c.ShowBoard("tonk", "people", "all", "wins", 1, "on"),
    "history:tonk:0:1": c.ShowHistory("tonk", 0, 1),
    "defaults:tonk": c.ShowDefaults("tonk"),
    "option:tonk:deals": c.SetDefault("tonk", "deals"),
    "export:tonk": c.ExportBoards("tonk"),
    "settings:": c.ChangeSettings(""),
    "settings:language": c.ChangeSettings("language"),
    "prefer:switches": c.ChangePreferences("switches"),
    "data": c.SendData(),
    "erase:": c.Erase(""),
    "erase:here": c.Erase("here"),
}
FILLED_BY_A_CHOICE = {
    ("move:7:3::0", "draw"): c.MakeMove(7, 3, "draw", "0"),
    ("move:tonk:3::0", "draw"): c.LessonMove("tonk", 3, "draw", "0"),
    ("moderate:", "7"): c.CloseTable(7),
    ("step::0::5:1", "7"): c.StepThrough(7, 0, "", 5, 1),
}


@pytest.fixture
def router(evening):  # noqa: F811
    return evening.app.dispatcher.router


async def test_a_released_id_is_read_and_written_as_it_was(router):
    assert {id: router.read(id) for id in RELEASED} == RELEASED
    assert list(map(str, RELEASED.values())) == list(RELEASED)


async def test_a_choice_fills_the_empty_field_of_a_selects_id(router):
    found = {(id, value): router.read(id, [value]) for id, value in FILLED_BY_A_CHOICE}
    assert found == FILLED_BY_A_CHOICE
