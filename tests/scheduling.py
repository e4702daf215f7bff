"""How pytest-xdist's workers share the tests."""

from xdist.scheduler import LoadFileScheduling

TOGETHER = ("browser", "computers")
"""Each of these folders has a costly start, Chromium or the judged positions, to be paid once."""
FIRST = ("browser", "process", "computers", "released", "cli", "chat")
"""Long tests and those that wait begin early, so that no worker is left alone with them."""


def folder(test_id):
    return test_id.partition("/")[2].partition("/")[0]


def rank(test):
    name = folder(test.nodeid)
    return FIRST.index(name) if name in FIRST else len(FIRST)


class ByFileOrFolder(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return folder(nodeid) if folder(nodeid) in TOGETHER else super()._split_scope(nodeid)
