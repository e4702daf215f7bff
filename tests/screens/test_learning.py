"""The lessons and the rules keep to a phone's screen, by the estimates of `phone`."""

from bot.screens import phone
from bot.screens.games import SCREENS
from bot.screens.lesson import ROOM, landing_screen, task_screen
from bot.screens.rules import rules_screen
from db.values import Options
from engine.games import GAMES


def test_every_step_of_a_lesson_fits_and_shows_the_hand(game):
    for number, step in enumerate(SCREENS[game].lesson()):
        right = next(filter(step.is_right, step.deal.legal()))
        for shown in (
            task_screen(game, number),
            task_screen(game, number, mistake=step.correction),
            landing_screen(game, number, right),
        ):
            assert phone.height(shown.components) <= ROOM and shown.attached, number


def test_both_pages_of_the_rules_fit_under_the_default_preset(game):
    chosen = Options(1, dict(next(iter(GAMES[game].presets.values()))))
    for more in (False, True):
        assert phone.height(rules_screen(GAMES[game], chosen, 1, more=more).components) <= ROOM
