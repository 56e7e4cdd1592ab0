"""Files are written whole or not at all, and only real files are read."""

import errno
import os

import pytest

from parlour import BadFile, load
from parlour.core import files


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "game.save"
    path.write_text("old")
    return path


@pytest.mark.parametrize(
    "fault", [OSError(errno.ENOSPC, ""), KeyboardInterrupt()]
)
def test_a_failed_write_leaves_the_old_file_alone(old, monkeypatch, fault):
    def fail(_):
        raise fault

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(fault)):
        files.write_text(old, "new")
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_writing_keeps_the_link_and_the_mode(old):
    old.chmod(0o600)
    link = old.with_name("link")
    link.symlink_to(old)
    files.write_text(link, "new")
    assert link.is_symlink()
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize(
    "name", ["", "pipe", "no/file", "a\0b", "x" * 300, "new/"]
)
def test_what_is_no_file_is_neither_written_nor_read(tmp_path, name):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match=r"\w"):
        files.write_text(f"{tmp_path}/{name}", "new")
    with pytest.raises(BadFile):
        load(f"{tmp_path}/{name}")
    assert [path.is_fifo() for path in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize(
    ("start", "size", "limit"),
    [(b"A\n0\n", 1_000_001, "1 MB"), (b"{", 16_000_001, "16 MB")],
)
def test_a_file_over_the_limit_is_refused(old, start, size, limit):
    old.write_bytes(start.ljust(size))
    with pytest.raises(BadFile, match=limit):
        load(old)
