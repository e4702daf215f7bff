import socket
import sqlite3
import sys
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord import Permissions

from bot.cli.stored import opened, version_of
from bot.client import PERMISSIONS
from tests.db.club import a_club
from tests.loopback import rest
from tests.loopback.places import APPLICATION_ID, TOKEN
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback

PASSWORD = "hunter2hunter2"


def failures(outcome):
    return [line for line in outcome.text.splitlines() if line.startswith("FAIL")]


async def a_played_file(path):
    async with a_club(str(path)) as club:
        await club.play("tonk", await club.people("Ana Bo"))
    return path


async def test_a_good_setup_gets_the_invite_link_and_nothing_is_changed(command, server, tmp_path):
    status, text = await command("doctor")
    assert (status, text.splitlines()[-1]) == (0, "All is well.")
    (link,) = (word for word in text.split() if word.startswith("https://discord.com/oauth2/"))
    query = parse_qs(urlsplit(link).query)
    assert query["client_id"] == [str(APPLICATION_ID)]
    assert query["scope"] == ["bot applications.commands"]
    assert Permissions(int(query["permissions"][0])) == Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        create_public_threads=True,
        attach_files=True,
    )
    assert list(tmp_path.iterdir()) == []
    assert not server.gateway.counts


async def test_a_database_is_checked_beside_a_running_bot(command, location):
    async with a_club(location) as club:
        await club.start("tonk", await club.people("Ana Bo"))
        status, text = await command("doctor", TUNGE_DATABASE=location)
    assert status == 0
    assert "is sound" in text


async def test_an_empty_postgres_is_left_empty(command, postgres):
    location = postgres.new_database()
    assert "will be set up" in (await command("doctor", TUNGE_DATABASE=location)).text
    async with opened(location, peek=True) as database:
        assert await version_of(database) == 0


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "is not set"),
        (TOKEN[:-1], "rejected"),
        (str(APPLICATION_ID), "an application id"),
        ("aB3_" * 8, "a client secret"),
    ],
)
async def test_a_bad_token_is_named_with_its_fix_and_never_shown(command, pasted, cause):
    outcome = await command("doctor", DISCORD_TOKEN=pasted)
    (failure,) = failures(outcome)
    assert outcome.status == 78
    assert cause in failure
    assert "Reset Token" in failure
    assert "ok    The database" in outcome.text
    assert not pasted or pasted not in outcome.text


async def test_every_fault_is_told_in_one_go(command, tmp_path):
    (tmp_path / ".env.txt").touch()
    (tmp_path / ".env").write_text("TUNGE_DATABSE=x\nTUNGE_COMPUTER_PAUSE=soon\n")
    (tmp_path / "data").write_text("a file where the folder should be")
    outcome = await command("doctor", TUNGE_LOG_LEVEL="loud")
    pause, level, folder = failures(outcome)
    assert "TUNGE_COMPUTER_PAUSE" in pause
    assert "TUNGE_LOG_LEVEL" in level
    assert "a folder that you can write to" in folder
    assert "rename it to .env" in outcome.text
    assert "did you mean TUNGE_DATABASE?" in outcome.text
    assert "Invite it" in outcome.text


async def test_a_bad_address_is_not_replaced_by_discords_own(command, server):
    (failure,) = failures(await command("doctor", DISCORD_API_URL="127.0.0.1"))
    assert "DISCORD_API_URL must be" in failure
    assert not server.traffic.kinds


@pytest.mark.parametrize(("name", "scheme"), [("API", "http"), ("GATEWAY", "ws")])
async def test_discord_out_of_reach_names_what_to_check(command, port, name, scheme):
    outcome = await command("doctor", **{f"DISCORD_{name}_URL": f"{scheme}://127.0.0.1:{port}"})
    (failure,) = failures(outcome)
    assert outcome.status == 69
    assert "out of reach" in failure
    assert f"DISCORD_{name}_URL" in failure


async def test_a_login_page_in_discords_place_is_no_traceback(command):
    async def login_page(request):
        return web.Response(text="<h1>Hotel wifi</h1>", content_type="text/html")

    site = web.Application()
    site.router.add_get("/{any:.*}", login_page)
    async with TestServer(site) as hotel:
        (failure,) = failures(await command("doctor", DISCORD_API_URL=hotel.make_url("/api")))
    assert "Something other than Discord answered" in failure


@pytest.mark.parametrize(
    ("field", "value", "fix"),
    [
        ("interactions_url", "https://old.example", "clear Interactions Endpoint URL"),
        ("requires_code_grant", True, "turn off Requires OAuth2 Code Grant"),
        ("scopes", ("applications.commands",), "give Guild Install the scope bot and the perm"),
    ],
)
async def test_a_switch_in_the_portal_that_would_stop_the_bot_is_named(
    command, server, field, value, fix
):
    setattr(server.application, field, value)
    (failure,) = failures(await command("doctor"))
    assert fix in failure


async def test_permissions_that_the_add_app_button_leaves_out_are_noted(command, server):
    asked = Permissions(PERMISSIONS.value, view_channel=False, send_messages_in_threads=False)
    server.application.permissions = asked.value
    status, text = await command("doctor")
    assert (status, "the permissions View Channel, Send Messages in Threads." in text) == (0, True)
    for enough in (PERMISSIONS, Permissions(administrator=True)):
        server.application.permissions = enough.value
        assert "Add App" not in (await command("doctor")).text


async def test_the_commands_are_compared_with_discords_and_never_written(command, server):
    server.commands.turn_on_activities()
    assert "not registered (/tunge, /tonk, /cards)" in (await command("doctor")).text
    assert not server.traffic.kinds["put_commands"]
    async with BotProcess(server):
        assert "ok    The commands are registered." in (await command("doctor")).text
    server.commands.by_name["tonk"]["options"].pop()
    assert "registered, but out of date" in (await command("doctor")).text
    assert server.traffic.kinds["put_commands"] == 1


async def test_a_bot_that_has_nearly_spent_its_connections_is_told_to_wait(command, monkeypatch):
    def spent(self, request):
        limit = {"remaining": 20, "reset_after": 1_770_000}
        return advice(self, request) | {"session_start_limit": limit}

    advice = rest.Rest._gateway
    monkeypatch.setattr(rest.Rest, "_gateway", spent)
    async with Loopback() as server:
        outcome = await command("doctor", DISCORD_API_URL=server.api_url)
    assert outcome.status == 69
    assert "wait 30 minutes" in failures(outcome)[0]


@pytest.mark.parametrize("harm", ["cut short", "overwritten", "a row lost"])
async def test_a_damaged_file_is_found_and_left_as_it_is(command, tmp_path, harm):
    path = await a_played_file(tmp_path / "tunge.sqlite3")
    data = path.read_bytes()
    if harm == "a row lost":
        with closing(sqlite3.connect(path, isolation_level=None)) as editor:
            editor.execute("DELETE FROM players")
    else:
        path.write_bytes(data[:-8192] + b"\xff" * 8192 * (harm == "overwritten"))
    before = path.read_bytes()
    (failure,) = failures(await command("doctor", TUNGE_DATABASE=path))
    assert "is damaged" in failure
    assert "backup" in failure
    assert path.read_bytes() == before


async def test_a_newer_database_asks_for_an_upgrade(command, location):
    async with a_club(location) as club:
        await club.sql("INSERT INTO tunge_migrations VALUES (999)")
    (failure,) = failures(await command("doctor", TUNGE_DATABASE=location))
    assert "upgrade Tunge" in failure


@pytest.mark.parametrize("text", ["PK not a database " * 99, None])
async def test_something_else_in_the_databases_place_is_named(command, tmp_path, text):
    path = tmp_path / "other"
    path.write_text(text) if text else path.mkdir()
    (failure,) = failures(await command("doctor", TUNGE_DATABASE=path))
    assert "set TUNGE_DATABASE to an SQLite file" in failure


async def test_each_fault_of_postgres_names_its_fix_and_never_the_password(command, postgres, port):
    ours = urlsplit(postgres.new_database())
    async with opened(ours.geturl()) as database, database.transaction() as session:
        await session.run(f"CREATE ROLE guest_of_{ours.path[1:]} LOGIN")
    fixes = {
        f"tunge:{PASSWORD}@127.0.0.1:{port}/tunge": "start it",
        f"tunge:{PASSWORD}@127.0.0.1:{ours.port}/nowhere": "createdb",
        f"nobody:{PASSWORD}@127.0.0.1:{ours.port}{ours.path}": "user or password",
        f"guest_of_{ours.path[1:]}:{PASSWORD}@127.0.0.1:{ours.port}{ours.path}": "its owner",
        f"tunge@127.0.0.1:{ours.port}{ours.path}?default_transaction_read_only=on": "read-only",
        f"tunge@127.0.0.1:{ours.port}{ours.path}?connect_timeout=10": "after the ?",
        f"tunge@127.0.0.1:{ours.port}{ours.path}?sslmode=require": "sslmode",
        f"localhost:{PASSWORD}/x@127.0.0.1/tunge": "percent-encoded",
        f"tunge:{PASSWORD}@127.0.0.1:99999/tunge": "cannot be read",
    }
    for rest_of_url, fix in fixes.items():
        outcome = await command("doctor", TUNGE_DATABASE=f"postgresql://{rest_of_url}")
        (failure,) = failures(outcome)
        assert fix in failure
        assert PASSWORD not in outcome.text


@pytest.mark.parametrize("pasted", [TOKEN, f"tunge:{PASSWORD}@localhost/tunge"])
async def test_a_secret_is_never_taken_for_a_files_name(command, pasted):
    outcome = await command("doctor", TUNGE_DATABASE=pasted)
    assert "TUNGE_DATABASE must be" in failures(outcome)[0]
    assert pasted not in outcome.text


async def test_missing_extras_are_named(command, port, monkeypatch):
    for library, ours in {
        "asyncpg": "db.postgres",
        "prometheus_client": "bot.health.metrics",
    }.items():
        monkeypatch.setitem(sys.modules, library, None)
        monkeypatch.delitem(sys.modules, ours, raising=False)
    location = f"postgresql://127.0.0.1:{port}/tunge"
    database, metrics = failures(
        await command("doctor", TUNGE_DATABASE=location, TUNGE_METRICS_PORT=port)
    )
    assert f'{sys.executable} -m pip install ".[postgres]"' in database
    assert f'{sys.executable} -m pip install ".[metrics]"' in metrics


async def test_a_busy_port_is_only_noted_since_the_bot_may_have_it(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, text = await command("doctor", TUNGE_METRICS_PORT=taken.getsockname()[1])
    assert status == 0
    assert "is in use" in text
