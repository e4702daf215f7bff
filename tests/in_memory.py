"""Room for throwaway databases, where a commit does not wait for a disk."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

MEMORY, ENOUGH_BYTES = "/dev/shm", 2**31


def memory():
    """None, which stands for the usual temporary folder, where there is none or it is small."""
    usable = os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > ENOUGH_BYTES
    return MEMORY if usable else None


@pytest.fixture
def tmp_path():
    """Takes the place of pytest's own, for tests that are not about files."""
    with tempfile.TemporaryDirectory(prefix="tunge-", dir=memory()) as folder:
        yield Path(folder)
