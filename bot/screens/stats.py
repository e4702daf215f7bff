"""One player's statistics for one game."""

from collections.abc import Sequence

from bot.language import _, ngettext
from bot.pictures import RatingChart
from bot.screens.controls import ForGame, Id
from bot.screens.front_door import play_button
from bot.screens.games import SCREENS
from bot.screens.parts import Part, Screen, Shown, button, rows, screen
from bot.screens.scores import rating
from bot.screens.text import dotted, escaped, game_score, minus, small, tenths
from db.history import Stats
from db.standings import Standing
from engine.games import GAMES


class ShareStats(ForGame, frozen=True, tag="sharestats"):
    player_id: Id


def stats_screen(
    game: str,
    name: str,
    stats: Stats | None,
    more: Sequence[Part] = (),
    share: ShareStats | None = None,
) -> Screen:
    """`more` is what other features know of the player, such as their daily streak."""
    parts = [*(_figures(game, stats) if stats and stats.overall.matches else []), *more]
    if not any(parts):
        return screen(no_match_yet(game, name), *rows(play_button(game)))
    return screen(
        "### " + dotted(escaped(name), SCREENS[game].title),
        *parts,
        *rows(button(_("Share"), share) if share else None),
    )


def no_match_yet(game: str, name: str) -> str:
    text = _("No finished match of {game} yet for {name}.")
    return text.format(name=f"**{escaped(name)}**", game=SCREENS[game].title)


def _figures(game: str, stats: Stats) -> list[Part]:
    overall, with_people, average = stats.overall, stats.with_people, stats.overall.average
    scoring = dotted(
        _("Total score: {score}").format(score=game_score(game, overall.score)),
        None if average is None else _("{average} a deal").format(average=tenths(average)),
    )
    streak = _("Wins in a row: {now} now, {best} at best")
    details = [
        _("With people: {record}").format(record=_record(with_people))
        if 0 < with_people.matches < overall.matches
        else None,
        scoring,
        streak.format(now=overall.streak, best=overall.longest_streak),
        None if overall.best is None else _("Best deal: {score}").format(score=minus(overall.best)),
        *SCREENS[game].feats(dict.fromkeys(GAMES[game].feats, 0) | overall.feats),
    ]
    parts: list[Part] = [f"**{_record(overall)}**"]
    if with_people.rating is not None:
        now = _("Rating: {rating}").format(rating=rating(with_people.rating, with_people.rated))
        alt = _("Rating over time, from {first} to {last}")
        chart = RatingChart(stats.ratings)
        parts += [now, Shown(chart, alt.format(first=stats.ratings[0], last=stats.ratings[-1]))]
    if (met := stats.against_caller) and met.ahead + met.level + met.behind:
        text = _("Against you: ahead {ahead}, level {level}, behind {behind}")
        parts.append(text.format(ahead=met.ahead, level=met.level, behind=met.behind))
    return [*parts, *(small(each) for each in details if each)]


def _record(standing: Standing) -> str:
    matches = ngettext("{number} match", "{number} matches", standing.matches)
    wins = ngettext("{number} win", "{number} wins", standing.wins)
    return dotted(wins.format(number=standing.wins), matches.format(number=standing.matches))
