"""Only the guard's decisions are tested: no socket is opened, and no name is resolved."""

import socket
from types import SimpleNamespace

import pytest

from tests.loopback_only import guard_lookup, guard_method, is_loopback, may_reach


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "127.8.9.1", "::1", "::ffff:127.0.0.1", "localhost", b"localhost", None]
)
def test_loopback_is_allowed(host):
    assert is_loopback(host)


@pytest.mark.parametrize(
    "host", ["192.0.2.1", "2001:db8::1", "::ffff:192.0.2.1", "a.invalid", "127.0.0.1.invalid"]
)
def test_any_other_host_is_refused(host):
    assert not is_loopback(host)
    assert not may_reach(socket.AF_INET, (host, 443))


@pytest.mark.skipif(not hasattr(socket, "AF_UNIX"), reason="needs Unix sockets")
def test_unix_sockets_are_allowed():
    assert may_reach(socket.AF_UNIX, "some.sock")


def test_a_refused_call_is_noted_and_never_made():
    made, attempts = [], []
    lookup = guard_lookup(made.append, attempts)
    connect = guard_method(lambda _, address: made.append(address), attempts)
    pretend_socket = SimpleNamespace(family=socket.AF_INET)
    lookup("localhost")
    connect(pretend_socket, ("127.0.0.1", 1))
    with pytest.raises(PermissionError):
        lookup("a.invalid")
    with pytest.raises(PermissionError):
        connect(pretend_socket, ("192.0.2.1", 1))
    assert made == ["localhost", ("127.0.0.1", 1)]
    assert attempts == ["a.invalid", ("192.0.2.1", 1)]
