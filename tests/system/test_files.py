"""Writing a file loses nothing and leaves nothing over."""

import errno
import os
import sys
from pathlib import Path

import pytest

from shared.system.errors import WorkshopError, plain_errors
from shared.system.files import require_writable, writing
from shared.system.rescue import Destination
from shared.system.threads import MOST_THREADS, threaded_map

posix = pytest.mark.skipif(sys.platform == "win32", reason="is about POSIX")


def write(path):
    with writing(path) as stream:
        stream.write(b"new")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a.ply").write_bytes(b"old")
    return tmp_path / "a.ply"


@posix
def test_a_link_is_followed_and_the_mode_is_kept(old, tmp_path):
    old.chmod(0o640)
    (tmp_path / "link").symlink_to(old.name)
    write(tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)
    assert names(tmp_path) == ["a.ply", "link"]


@pytest.mark.parametrize("attempt", [write, require_writable])
def test_a_read_only_file_stays(old, monkeypatch, attempt):
    # No permission stops root, whom containers run the tests as.
    monkeypatch.setattr(os, "access", lambda _path, _mode: False)
    with pytest.raises(WorkshopError, match="read-only"):
        attempt(old)
    assert old.read_bytes() == b"old"


@posix
def test_a_pipe_or_a_loop_of_links_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    for name in ("pipe", "loop"):
        with pytest.raises(WorkshopError, match="not an ordinary file"):
            write(tmp_path / name)


def test_the_old_file_stays_until_the_new_is_on_the_disk(old, monkeypatch):
    seen = []

    def fsync(descriptor):
        seen.append((os.fstat(descriptor).st_size, old.read_bytes()))

    monkeypatch.setattr(os, "fsync", fsync)
    write(old)
    assert seen == [(3, b"old")]


def test_threads_keep_the_order_and_take_few_items_ahead():
    items = iter(range(1000))
    results = threaded_map(str, items)
    assert [next(results) for _ in range(3)] == ["0", "1", "2"]
    assert next(items) <= 3 + 2 * MOST_THREADS


def test_a_destination_is_checked_without_making_it(tmp_path, monkeypatch):
    require_writable(tmp_path / "new" / "a.png")
    assert not names(tmp_path)
    with pytest.raises(WorkshopError, match="it is a folder"):
        require_writable(tmp_path)

    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "write_bytes", refuse)
    with pytest.raises(WorkshopError, match="may not write in"):
        require_writable(tmp_path / "new", folder=True)


def test_a_file_that_appears_during_the_work_is_kept(old, tmp_path, capsys):
    destination = Destination(old)
    destination.save(write)
    assert old.read_bytes() == b"old"
    assert destination.written == tmp_path / "a-rescued-001.ply"
    assert str(destination.written) in capsys.readouterr().err


def test_a_full_disk_sends_the_work_to_another(tmp_path, monkeypatch):
    def write_unless_on_the_stick(path):
        with writing(path) as stream:
            stream.write(b"new")
            if path.parent.name == "stick":
                raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.chdir(tmp_path)
    Destination(tmp_path / "stick/a.ply").save(write_unless_on_the_stick)
    assert (tmp_path / "a-rescued-001.ply").read_bytes() == b"new"
    assert not names(tmp_path / "stick")


def test_saving_twice_replaces_our_own_file(tmp_path):
    destination = Destination(tmp_path / "a.ply")
    destination.save(write)
    destination.save(write)
    assert names(tmp_path) == ["a.ply"]


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (MemoryError(), "not enough memory"),
        (PermissionError(errno.EACCES, "Denied", "shut/a"), "shut/a: Denied"),
    ],
)
def test_the_machines_refusals_are_plain(error, words):
    with pytest.raises(SystemExit, match=words), plain_errors():
        raise error
