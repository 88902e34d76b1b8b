"""The compile cache, under faults. tests/test_install.py has two first runs at once."""

import errno
import os
from pathlib import Path

import numba
import pytest

from vehenv.engine.compiling.caching import is_sealed, keep_in


def triple(number):
    return 3 * number


def compiles(folder):
    """Whether a new kernel had to be compiled. It must work either way."""
    kernel = numba.njit(triple)
    keep_in(folder, kernel)
    assert kernel(14) == 42
    return not kernel.stats.cache_hits


def test_a_kernel_is_compiled_once(tmp_path):
    assert [compiles(tmp_path / "kernel") for _ in range(2)] == [True, False]


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc", "seal"])
@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda data: data[:9] + b"?" + data[10:]])
def test_a_damaged_cache_is_made_anew(tmp_path, files, damage):
    compiles(tmp_path)
    (file,) = tmp_path.glob(files)
    file.write_bytes(damage(file.read_bytes()))
    assert not is_sealed(tmp_path)
    assert [compiles(tmp_path) for _ in range(2)] == [True, False]


def refusing(code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    return refuse


def test_a_read_only_cache_is_read(tmp_path, monkeypatch):
    compiles(tmp_path)
    for name in ("tempfile.TemporaryFile", "os.makedirs", "os.replace"):
        monkeypatch.setattr(name, refusing(errno.EROFS))
    assert not compiles(tmp_path)


def test_a_cache_that_cannot_be_made_is_done_without(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert compiles(tmp_path / "file/rules/kernel")
    assert "VEHENV_CACHE" in caplog.text


def test_a_disk_that_fills_leaves_no_cache_to_trip_over(tmp_path, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", refusing(errno.ENOSPC))
        assert compiles(tmp_path / "cache/rules/kernel")
    assert "No space left" in caplog.text
    assert [compiles(tmp_path / "cache/rules/kernel") for _ in range(2)] == [True, False]
