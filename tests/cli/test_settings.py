import re
from pathlib import Path

import pytest

from bot.settings import MOST_ENV_BYTES, BadSetting, Settings, read_settings, require_token

TOKEN = "MTIzNDU2.Gabcde.not-a_real-token"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture
def read(tmp_path):
    def read(text=None, encoding="utf-8", **environ):
        if text is not None:
            (tmp_path / ".env").write_bytes(text.encode(encoding))
        return read_settings(environ, tmp_path)

    return read


def problems(read, text=None, **environ):
    with pytest.raises(BadSetting) as bad:
        read(text, **environ)
    assert str(bad.value) == bad.value.problems[0]
    return bad.value.problems


def test_with_nothing_set_every_setting_has_its_default(read):
    settings = read()
    assert settings == Settings()
    assert (settings.database, settings.computer_pause) == ("data/tunge.sqlite3", 1.5)


def test_the_example_file_changes_nothing_until_its_lines_are_switched_on(read):
    text = EXAMPLE.read_text(encoding="utf-8")
    assert read(text) == Settings()
    assert read(re.sub(r"(?m)^# ([A-Z_]+=)", r"\1", text)) == Settings(
        metrics_port=9100,
        shard_count=4,
        shard_ids=(0, 1),
        proxy="http://proxy:3128",
        api_url="http://127.0.0.1:8080/api/v10",
        gateway_url="ws://127.0.0.1:7878",
    )


def test_the_environment_comes_first_unless_its_value_is_empty(read):
    assert read("DISCORD_TOKEN=saved", DISCORD_TOKEN="test-token").token == "test-token"
    assert read("DISCORD_TOKEN=saved", DISCORD_TOKEN="").token == "saved"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_file_may_have_any_encoding_and_line_ending(read, encoding, newline):
    text = f"DISCORD_TOKEN={TOKEN}{newline}TUNGE_DATABASE=café–1.db{newline}"
    assert read(text, encoding) == Settings(token=TOKEN, database="café–1.db")


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "export DISCORD_TOKEN={}",
        "  DISCORD_TOKEN = {} ",
        "DISCORD_TOKEN={} # mine",
        "DISCORD_TOKEN=Bot {}",
        "discord_token={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
    ],
)
def test_a_line_is_read_as_people_write_it(read, line):
    assert read(line.format(TOKEN)) == Settings(token=TOKEN)


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize(
    "value", [r"C:\tunge\new.db", r"\\nas\bot\a.db", "postgresql://ana:p${HOME}#1@db/tunge"]
)
def test_paths_and_passwords_arrive_as_written(read, quote, value):
    assert read(f"TUNGE_DATABASE={quote}{value}{quote}").database == value


def test_a_database_may_be_in_the_home_folder(read):
    assert read(TUNGE_DATABASE="~/a.db").database == str(Path.home() / "a.db")


@pytest.mark.parametrize(("text", "seconds"), [("2,5", 2.5), ("0", 0), (".25", 0.25)])
def test_the_pause_may_have_a_decimal_comma(read, text, seconds):
    assert read(TUNGE_COMPUTER_PAUSE=text).computer_pause == seconds


@pytest.mark.parametrize(
    ("value", "what"),
    [
        ("123456789012345678", "an application id"),
        ("aB3-_xYz" * 4, "a client secret"),
        ("0f" * 32, "a public key"),
        ("abc.def ghi", "a space"),
        ("abc.def.gh…", "another character"),
    ],
)
def test_what_is_surely_not_a_token_is_named_but_not_shown(read, value, what):
    (problem,) = problems(read, DISCORD_TOKEN=value)
    assert what in problem
    assert "Reset Token" in problem
    assert value not in problem


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TUNGE_DATABASE", "mysql://ana:hunter2@db/tunge"),
        ("TUNGE_DATABASE", "postgresql:/ana:hunter2@db/tunge"),
        ("TUNGE_COMPUTER_PAUSE", "nan"),
        ("TUNGE_COMPUTER_PAUSE", "-1"),
        ("TUNGE_COMPUTER_PAUSE", "1500"),
        ("DISCORD_API_URL", "http://ana:hunter2@[broken"),
        ("DISCORD_GATEWAY_URL", "localhost:1"),
        ("TUNGE_SHARD_COUNT", TOKEN),
        ("TUNGE_SHARD_IDS", "0-3"),
        ("TUNGE_SHARD_IDS", "7"),
        ("TUNGE_METRICS_PORT", "65536"),
        ("TUNGE_METRICS_HOST", "localhost:9100"),
        ("TUNGE_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_value_gets_one_sentence_that_names_the_setting_and_not_the_value(read, name, value):
    (problem,) = problems(read, **{name: value})
    assert problem.startswith(name)
    assert ". " not in problem
    assert value not in problem


def test_every_problem_is_found_at_once(read):
    text = "TUNGE_SHARD_COUNT=2\nTUNGE_SHARD_IDS=1, 2\nTUNGE_LOG_LEVEL=loud"
    assert len(problems(read, text)) == 2


def test_a_missing_token_is_a_problem_only_when_one_is_needed():
    assert require_token(Settings(token=TOKEN)) == TOKEN
    with pytest.raises(BadSetting, match="DISCORD_TOKEN is not set"):
        require_token(Settings())


def test_printed_settings_hold_no_token_and_no_password(read):
    shown = repr(read(DISCORD_TOKEN=TOKEN, TUNGE_DATABASE="postgresql://ana:hunter2@db/tunge"))
    assert TOKEN not in shown
    assert "hunter2" not in shown


def test_a_file_saved_as_env_txt_is_pointed_out(read, tmp_path):
    (tmp_path / ".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    settings = read()
    assert settings.token is None
    assert "rename it to .env" in settings.warnings[0]


def test_a_misspelt_name_is_pointed_out_and_other_programs_names_are_not(read):
    settings = read("BOT_TOKEN=a\nEDITOR=vi", TUNGE_DATABSE="a.db", GITHUB_TOKEN="b")
    assert settings.warnings == (
        "TUNGE_DATABSE is not a setting; did you mean TUNGE_DATABASE?",
        "BOT_TOKEN is not a setting; did you mean DISCORD_TOKEN?",
    )


@pytest.mark.parametrize("line", [TOKEN, f"DISCORD_TOKEN: {TOKEN}", f'DISCORD_TOKEN="{TOKEN}'])
def test_a_line_that_cannot_be_read_is_named_by_number_and_spoils_no_other(read, line):
    settings = read(f'# mine\n\n{line}\nTUNGE_LOG_LEVEL="INFO"')
    assert settings.warnings == ("Line 3 of .env is ignored; write it as NAME=value.",)
    assert settings.log_level == "info"


def test_of_two_values_the_later_wins_with_a_warning(read):
    settings = read("DISCORD_TOKEN=old\nDISCORD_TOKEN=new")
    assert settings.token == "new"
    assert "line 2" in settings.warnings[0]


def test_a_folder_named_env_is_no_settings_file(read, tmp_path):
    (tmp_path / ".env").mkdir()
    assert read() == Settings()


def test_a_huge_file_is_refused(read):
    assert "65,536 bytes" in problems(read, "#" * (MOST_ENV_BYTES + 1))[0]
