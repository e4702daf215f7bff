"""A game can gain a house rule or a feat."""

import pytest

from bot.screens.games import SCREENS
from bot.screens.stats import stats_screen
from bot.screens.table_lists import PRIVATE_NAMES
from bot.tables.kinds import KINDS
from db.history import Stats
from db.standings import Standing
from engine.games import GAMES


def test_each_house_rule_has_its_own_label_and_an_unknown_one_borrows_none(game):
    rules = GAMES[game].house_rules
    labels = {SCREENS[game].house_rule(rule.name, rule.values[-1]) for rule in rules}
    assert len(labels) == len(rules)
    with pytest.raises(KeyError):
        SCREENS[game].house_rule("a_new_rule", True)


def test_a_feat_that_older_rows_lack_counts_from_zero(game):
    def shown(feats):
        standing = Standing(matches=1, feats=feats)
        return stats_screen(game, "Ana", Stats(standing, standing, (), None))

    assert shown({}) == shown(dict.fromkeys(GAMES[game].feats, 0))


def test_every_private_kind_of_table_has_a_name_in_lists():
    assert set(PRIVATE_NAMES) == {name for name, kind in KINDS.items() if not kind.public}
