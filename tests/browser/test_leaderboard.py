"""A full leaderboard on a phone."""

import pytest

from bot.demo.server import FIRST_ID, SERVER_ID
from tests.browser.visitor import a_visitor
from tests.db.club import a_club

pytestmark = pytest.mark.asyncio(loop_scope="package")

LONG_NAMES = [
    "Alexandra Konstantinopoulos-Nørby",
    "W" * 32,
    "Miloš Živković iz Šumadije 1987",
    "Жељко Шћепановић Џомбић",
    "遊戯王デュエルモンスターズの大ファンです",
    "🔥🔥🔥 card shark supreme 🔥🔥🔥",
    "mmmmmmmm wwwwwwww mmmmmmmm",
    "GOOD GAME DOUGH HOUND QUEEN",
    "𝕯𝖆𝖗𝖐 𝕷𝖔𝖗𝖉 𝖔𝖋 𝕿𝖔𝖓𝖐 𝖆𝖓𝖉 𝕿𝖚𝖓𝖌𝖊",
    "عبد الرحمن بن محمد الهاشمي",
]
# How many lines of the screen each person takes: from each rank to the total score at its end.
LINES_EACH = """list => {
    const lines = [[]];
    for (const node of list.childNodes) {
        if (node.nodeName === "BR") lines.push([]);
        else if (node.nodeName !== "SMALL") lines.at(-1).push(node);
    }
    return lines.filter(nodes => nodes.length).map(nodes => {
        const range = document.createRange();
        range.setStartBefore(nodes[0]);
        range.setEndAfter(nodes.at(-1));
        return Math.round(range.getBoundingClientRect().height / 22);
    });
}"""


async def thirty_players(folder):
    """Ana, who has lost, and 29 others."""
    async with a_club(str(folder / "demo.sqlite3")) as club:
        ana = await club.profiles.enrol(SERVER_ID, FIRST_ID, "Ana " * 8, 1)
        for number in range(29):
            other = await club.profiles.enrol(
                SERVER_ID, number + 1, LONG_NAMES[number % 10], number + 2
            )
            score = 1000 + 37 * number
            await club.score({other: (1, score), ana: (2, -score)}, server=SERVER_ID)


async def test_a_board_of_thirty_long_names_has_one_line_for_each(browser, tmp_path):
    await thirty_players(tmp_path)
    async with a_visitor(browser, folder=tmp_path) as ana:

        async def check(people):
            assert await ana.newest.locator("p").last.evaluate(LINES_EACH) == [1] * people
            assert await ana.height() <= 560

        await ana.slash("tonk leaderboard")
        for people in (11, 11):
            await check(people)
            await ana.press("▶")
        await check(10)
        await ana.choose("Order", "By average")
        await check(10)
        await ana.choose("Order", "By rating")
        await check(10)
