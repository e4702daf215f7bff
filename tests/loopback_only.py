"""Fails any test whose process connects to, or resolves, anything beyond loopback."""

import ipaddress
import socket
import sys

import pytest

LOOKUPS = ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr", "getnameinfo")


def is_loopback(host):
    if isinstance(host, bytes):
        host = host.decode(errors="replace")
    if not host or host.lower() == "localhost":
        return True
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def may_reach(family, address):
    if family in (socket.AF_INET, socket.AF_INET6):
        return is_loopback(address[0])
    return family == getattr(socket, "AF_UNIX", None)


def guard_lookup(lookup, attempts):
    def guarded(host, *args, **kwargs):
        if not is_loopback(host[0] if isinstance(host, tuple) else host):
            refuse(host, attempts)
        return lookup(host, *args, **kwargs)

    return guarded


def guard_method(method, attempts):
    def guarded(sock, *args):
        if not may_reach(sock.family, args[-1]):
            refuse(args[-1], attempts)
        return method(sock, *args)

    return guarded


def refuse(target, attempts):
    attempts.append(target)
    raise PermissionError(f"Tests stay on loopback, and {target!r} is beyond it.")


@pytest.fixture(scope="session", autouse=True)
def attempts_beyond_loopback():
    attempts = []
    with pytest.MonkeyPatch.context() as patch:
        # It connects in C, past these guards. The tests of the real process do use it.
        patch.setitem(sys.modules, "uvloop", None)
        for name in LOOKUPS:
            patch.setattr(socket, name, guard_lookup(getattr(socket, name), attempts))
        for name in ("connect", "connect_ex", "sendto"):
            patch.setattr(socket.socket, name, guard_method(getattr(socket.socket, name), attempts))
        yield attempts


@pytest.fixture(autouse=True)
def stay_on_loopback(attempts_beyond_loopback):
    """The refusal alone is not enough: the code under test may catch it and carry on."""
    yield
    attempts = attempts_beyond_loopback.copy()
    attempts_beyond_loopback.clear()
    if attempts:
        pytest.fail(f"The test reached beyond loopback: {attempts}")
