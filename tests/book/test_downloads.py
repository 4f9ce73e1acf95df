import shutil
import subprocess
import zipfile

import pytest

from tools.site import packages


def test_a_download_with_the_wrong_hash_is_refused_and_the_old_one_is_kept(
    tmp_path, monkeypatch, capfd
):
    packages.fetch_packages()
    with zipfile.ZipFile(shutil.copy(packages.numpy_wheel(), tmp_path), "a") as wheel:
        wheel.writestr("numpy/changed.py", "")
    old = tmp_path / "packages" / "old.whl"
    old.parent.mkdir()
    old.touch()
    monkeypatch.setattr(packages, "PACKAGES", old.parent)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    with pytest.raises(subprocess.CalledProcessError):
        packages.fetch_packages()
    assert "DO NOT MATCH THE HASHES" in capfd.readouterr().err
    assert old.exists()
