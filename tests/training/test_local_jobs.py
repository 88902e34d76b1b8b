"""Job processes that stay for the next job."""

from contextlib import closing

from vehenv_training.jobs.local import Job, Processes, run_locally

WORKER = """
import os
from vehenv_training.jobs.local import serve

def work(folder):
    print(folder.name)
    (folder / "process").write_text(str(os.getpid()))
    if folder.name == "crash":
        os._exit(9)

serve(work)
"""


def test_a_process_serves_job_after_job_until_one_crashes_it(tmp_path, monkeypatch):
    (tmp_path / "worker.py").write_text(WORKER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    folders = [tmp_path / name for name in ("first", "sécond", "crash", "last")]
    for folder in folders:
        folder.mkdir()
    with closing(Processes()) as kept:
        errors = {
            job.folder.name: error for job, error in run_locally([Job("worker", each, []) for each in folders], 1, kept)
        }
        (waiting,) = kept.idle
    assert errors == {"first": None, "sécond": None, "crash": "its process ended with status 9", "last": None}
    first, second, crash, last = ((each / "process").read_text() for each in folders)
    assert first == second == crash != last
    assert (folders[1] / "log.txt").read_text("utf-8") == "sécond\n"
    assert waiting.returncode is not None
