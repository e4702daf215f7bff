"""One player's statistics for one game."""

from bot.language import _
from bot.pictures import RatingChart
from bot.screens.games import SCREENS
from bot.screens.leaderboard import record_of, scoring_of
from bot.screens.parts import Part, Screen, Shown, screen
from bot.screens.scores import rating
from bot.screens.text import dotted, escaped, minus, small
from db.history import Stats
from engine.games import GAMES


def stats_screen(game: str, name: str, stats: Stats | None) -> Screen:
    words = SCREENS[game]
    heading = "### " + dotted(escaped(name), words.title)
    if stats is None or not stats.overall.matches:
        return screen(
            heading, _("No finished match yet. Play one with `/{game} start`.").format(game=game)
        )
    overall, with_people = stats.overall, stats.with_people
    parts: list[Part] = [
        f"**{record_of(overall)}**",
        small(scoring_of(overall)),
        _("With people: {record}").format(record=record_of(with_people)),
        _("Wins in a row: {now} now, {best} at best").format(
            now=overall.streak, best=overall.longest_streak
        ),
        None if overall.best is None else _("Best deal: {score}").format(score=minus(overall.best)),
        *words.feats(dict.fromkeys(GAMES[game].feats, 0) | overall.feats),
    ]
    if met := stats.against_caller:
        text = _("Against you: ahead {ahead}, level {level}, behind {behind}")
        parts.append(text.format(ahead=met.ahead, level=met.level, behind=met.behind))
    if with_people.rating is not None:
        alt = _("Rating over time, from {first} to {last}")
        parts += [
            "**"
            + _("Rating: {rating}").format(rating=rating(with_people.rating, with_people.rated))
            + "**",
            Shown(
                RatingChart(stats.ratings),
                alt.format(first=stats.ratings[0], last=stats.ratings[-1]),
            ),
        ]
    return screen(heading, *parts)
