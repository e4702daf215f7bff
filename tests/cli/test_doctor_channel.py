"""`tunge doctor --channel`."""

import pytest

from bot.cli import parser
from tests.cli.test_doctor import failures


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("bot.cli.channel_check.SHOWN_SECONDS", 0)


async def test_a_table_is_posted_edited_with_its_picture_and_with_another_and_deleted(
    command, server, tmp_path
):
    channel, sent, versions = server.channel(), [], []
    server.limits.enforced = True
    server.on_request.append(lambda r: r.channel_id and sent.append((r.kind, len(r.uploads))))
    server.on_message.append(versions.append)
    status, text = await command("doctor", "--channel", channel.id)
    assert (status, text.count(": Discord accepted it")) == (0, 4)
    assert sent == [
        ("channel_create", 1),
        ("channel_edit", 0),
        ("channel_edit", 1),
        ("channel_delete", 0),
    ]
    posted, kept, replaced, _ = versions
    assert "My hand" in posted.buttons
    assert posted.text != kept.text
    assert posted.files == kept.files != replaced.files
    assert server.messages(channel) == list(server.chat.notifications) == []
    assert list(tmp_path.iterdir()) == []


def no_files(server):
    (channel := server.channel()).bot_permissions.attach_files = False
    return channel.id


def blocked(server):
    (channel := server.channel()).guild.uploads_blocked = True
    return channel.id


@pytest.mark.parametrize(
    ("place", "code", "fix"),
    [
        (lambda server: 12345, 10003, "check the channel's id"),
        (lambda server: server.thread(server.channel(), private=True).id, 50001, "private thread"),
        (no_files, 50013, "Attach Files"),
        (blocked, 400001, "blocked that server's uploads"),
    ],
)
async def test_a_refused_post_is_named_with_discords_code_and_the_fix(
    command, server, place, code, fix
):
    outcome = await command("doctor", "--channel", place(server))
    (failure,) = failures(outcome)
    assert outcome.status == 78
    assert all(words in failure for words in ("Posting a table", f"code {code} (", fix))


async def test_the_table_is_deleted_although_an_edit_fails(command, server):
    channel = server.channel()
    server.faults.fail_before, server.faults.kinds = 1, {"channel_edit"}
    outcome = await command("doctor", "--channel", channel.id)
    assert "Editing it and keeping the picture: Discord said 5" in failures(outcome)[0]
    assert (outcome.status, server.messages(channel)) == (69, [])


async def test_an_answer_that_does_not_name_the_picture_is_a_fault(command, server, monkeypatch):
    monkeypatch.setattr("bot.delivery.requests._attachments_of", lambda _: ())
    (failure,) = failures(await command("doctor", "--channel", server.channel().id))
    assert "its answer lacks the picture" in failure


def test_a_channel_is_given_by_its_id_its_mention_or_a_link(capsys):
    link = "https://discord.com/channels/11/22"
    for text in ("22", " 22 ", "<#22>", link, f"{link}/33"):
        assert parser().parse_args(["doctor", "--channel", text]).channel == 22
    for text in ("#general", "0", "9" * 30):
        with pytest.raises(SystemExit):
            parser().parse_args(["doctor", "--channel", text])
        assert "the channel's id or link" in capsys.readouterr().err
