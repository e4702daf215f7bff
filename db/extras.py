"""What to tell an operator who lacks an optional library."""

import sys


def needs_extra(what: str, extra: str) -> str:
    """It names this very Python, since a bare `pip` may belong to another."""
    install = f'{sys.executable} -m pip install ".[{extra}]"'
    return f"{what} needs the {extra} extra: in the checkout, run {install}."
