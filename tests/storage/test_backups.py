"""Dated backups make way for newer ones, and only for sound ones."""

import os
import shutil
import stat
from contextlib import closing

import pytest

from parlour.storage import alerts
from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store
from tests.support.server import parlour, spoil
from tests.support.tables import missing_for

OLD = [f"tables-2020-01-0{day}T030000Z.db" for day in (1, 2, 3)]
OTHERS = ["notes.txt", "tables.db", f"{OLD[0]}.gz", "tables-2020-01-01.db"]


@pytest.fixture
def live(tmp_path):
    """Return a data folder with one table."""
    folder = tmp_path / "live"
    folder.mkdir()
    (folder / FILE_NAME).touch()
    with closing(Store(folder)) as store:
        store.append(missing_for(1)[1])
    return folder


def names(folder):
    return {path.name for path in folder.iterdir()}


def filled(folder, files):
    folder.mkdir()
    for name in files:
        (folder / name).write_text(name)
    return folder


def test_rotation_removes_only_its_own_oldest_copies(live, tmp_path):
    copies = filled(tmp_path / "copies", OLD + OTHERS)
    abandoned = copies / ".parlour-backup-x.tmp"
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    done = parlour("backup", copies, "--keep=2", "--data-dir", live)
    (new,) = names(copies) - {*OLD, *OTHERS}
    assert names(copies) == {new, OLD[2], *OTHERS}
    assert f"Copied 1 table to {copies / new}." in done.stdout
    assert "Removed 2 older copies" in done.stdout
    assert stat.S_IMODE((copies / new).stat().st_mode) == 0o600
    shutil.copy(copies / new, tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        assert store.count() == 1


def test_the_new_copy_outlives_one_from_a_wrong_clock(live, tmp_path):
    future = "tables-2999-01-01T000000Z.db"
    copies = filled(tmp_path / "copies", [future])
    parlour("backup", copies, "--keep=1", "--data-dir", live)
    (kept,) = names(copies)
    assert kept != future


def test_rotation_spares_another_stores_copies(live, tmp_path):
    copies, wrong = tmp_path / "copies", tmp_path / "wrong"
    shutil.copytree(live, wrong)
    for folder in live, wrong:
        with closing(Store(folder)) as store:
            alerts.signing_key(store)
    parlour("backup", copies, "--keep=1", "--data-dir", live)
    (copies / names(copies).pop()).rename(copies / OLD[0])
    parlour("backup", copies, "--keep=1", "--data-dir", wrong)
    assert OLD[0] in names(copies)
    parlour("backup", copies, "--keep=1", "--data-dir", live)
    assert (len(names(copies)), OLD[0] in names(copies)) == (2, False)


def test_a_failed_copy_removes_nothing(live, tmp_path):
    copies = filled(tmp_path / "copies", OLD)
    spoil(live, "changes")
    done = parlour("backup", copies, "--keep=1", "--data-dir", live)
    assert (done.returncode, names(copies)) == (1, set(OLD))
    assert "damaged" in done.stderr


def test_a_folder_is_made_for_rotation_and_needs_keep(live, tmp_path):
    copies = tmp_path / "nightly" / "copies"
    parlour("backup", copies, "--keep=1", "--data-dir", live)
    assert stat.S_IMODE(copies.stat().st_mode) == 0o700
    assert "--keep" in parlour("backup", copies, "--data-dir", live).stderr
    assert len(names(copies)) == 1
