import json
import sys

import pytest

from vehenv_app.cli import main


@pytest.fixture
def vehenv(capsys, monkeypatch, tmp_path):
    """Run a command in an empty folder. Gives what it printed, or for exit status 2 its error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["vehenv", *arguments])
        with pytest.raises(SystemExit) as caught:
            main()
        out, err = capsys.readouterr()
        assert (caught.value.code or 0) == status, err
        assert not (status and out)
        return err if status else json.loads(out) if "--json" in arguments else out

    return run
