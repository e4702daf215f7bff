"""The daily deal's page in a server's settings."""

from bot.daily.days import HOUR, day_at
from bot.language import _, ngettext
from bot.screens import controls
from bot.screens.parts import Screen, button, channel_select, option, rows, screen, select
from bot.screens.text import small
from db.daily_boards import Day
from db.values import DailySchedule

HOUR_FIELD, CHANNEL_FIELD = "hour", "channel"


def settings_screen(schedule: DailySchedule, today: Day, now: float) -> Screen:
    hours = []
    for hour in range(24):
        wait = max(1, round((day_at(now, hour, None).ends_at - now) / HOUR))
        soon = ngettext("In about {number} hour", "In about {number} hours", wait)
        chosen = hour == schedule.hour
        hours.append(option(f"{hour:02}:00 UTC", hour, soon.format(number=wait), chosen=chosen))
    turn = f"<t:{round(day_at(now, schedule.hour, None).ends_at)}:t>"
    ends = _("The present day ends {time}. A new hour never cuts a day short.")
    posts_in = controls.DailySettings(CHANNEL_FIELD)
    channels = [schedule.channel_id] if schedule.channel_id else []
    return screen(
        "### " + _("Daily deal"),
        _("The day turns at {time}, your time.").format(time=turn),
        select(_("Hour"), controls.DailySettings(HOUR_FIELD), hours),
        small(ends.format(time=f"<t:{round(today.ends_at)}:f>")),
        _("A channel for one post a day"),
        channel_select(_("No post"), posts_in, channels, to_post_in=True),
        small(_("I must be allowed to write there. The post pauses while nobody plays.")),
        *rows(button(_("Back"), controls.ChangeSettings(""))),
    )
