"""Jobs on a stand-in for a Ray cluster."""

import sys
from unittest.mock import Mock

import pytest

import vehenv
from tests.training.stand_in_ray import Node, Ray, RayError, RayTaskError
from tests.training.tiny import TINY
from vehenv_training import load_config, sweep
from vehenv_training.jobs import cluster, run_jobs
from vehenv_training.jobs.local import Job

ADDRESS = "127.0.0.1:6390"
QUARTER_HOUR = 15 * 60
PROBE = "import os, pathlib, sys; pathlib.Path(sys.argv[1], 'seen').write_text(os.environ['CUDA_VISIBLE_DEVICES'])"
MISMATCH = """Version mismatch: The cluster was started with:
    Ray: 2.40.0
    Python: 3.12.1
This process on node 127.0.0.1 was started with:
    Ray: 2.61.0
    Python: 3.11.9
"""


@pytest.fixture
def start(monkeypatch):
    def start(*nodes, **keys):
        ray = Ray(*nodes, **keys)
        monkeypatch.setitem(sys.modules, "ray", ray)
        monkeypatch.setattr(cluster, "monotonic", lambda: ray.now)
        return ray

    monkeypatch.delenv("VEHENV_NODE_WAIT", raising=False)
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    return start


@pytest.fixture
def job(tmp_path, monkeypatch):
    """Makes a job that writes down the GPUs that it sees."""
    (tmp_path / "probe.py").write_text(PROBE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    def job(name="job", **keys):
        (tmp_path / name).mkdir()
        (tmp_path / name / "task.json").touch()
        return Job("probe", tmp_path / name, [], **keys)

    return job


def failures(*jobs, workers=None):
    return {job.folder.name: failure for job, failure in run_jobs(jobs, ADDRESS, workers)}


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (RuntimeError(MISMATCH), r"Ray: 2\.40\.0 Python: 3\.12\.1 .* Ray: 2\.61\.0 Python: 3\.11\.9"),
        (ConnectionError("ray client connection timeout"), "connection timeout"),
        (ValueError("Ray Client requires pip package `ray[client]`"), "requires pip package"),
        (RayError("RPC error"), "RPC error"),
    ],
)
def test_a_cluster_that_cannot_be_joined_says_why(start, job, refusal, words):
    start(refusal=refusal)
    with pytest.raises(vehenv.InputError, match=f"cannot join a Ray cluster.*{words}"):
        failures(job())


def test_a_programs_own_connection_is_left_alone(start, job):
    ray = start(Node(1))
    ray.init(ADDRESS)
    with pytest.raises(vehenv.InputError, match="already"):
        failures(job())
    assert ray.joined


def test_a_lost_connection_is_named(start, job):
    ray = start(Node(1))
    ray.wait = Mock(side_effect=ConnectionError("Client is shutting down."))
    with pytest.raises(vehenv.InputError, match="lost the Ray cluster: Client is shutting down"):
        failures(job())
    assert not ray.joined


def test_a_node_with_another_vehenv_or_none_does_no_work(start, job, monkeypatch):
    ray = start(Node(1))
    monkeypatch.setattr(cluster, "version", lambda _: "2.0" if ray.pending or not ray.tasks else "1.0")
    assert failures(job()) == {"job": "its node has vehenv 1.0, and needs 2.0"}
    ray = start(Node(1))
    ray.get = Mock(side_effect=RayTaskError("Traceback:\nModuleNotFoundError: No module named 'vehenv_training'"))
    assert failures(job("bare"))["bare"].endswith("'vehenv_training' (does every node have vehenv 2.0?)")


@pytest.mark.parametrize(
    ("device", "nodes", "reserved", "seen"),
    [
        ("cpu", [Node(2, ("2", "5"))], 0, ""),
        ("cuda", [Node(2, ("2", "5"))], 1, "5"),
        ("auto", [Node(2), Node(2, ("2", "5"))], 1, "5"),
        ("auto", [Node(2)], 0, ""),
        ("auto", [Node(2), Node(1, ("0",))], 0, ""),
        ("auto", [Node(2), Node(2, ("0",), up_until=0)], 0, ""),
    ],
)
def test_a_job_sees_just_the_gpu_that_it_reserved(start, job, device, nodes, reserved, seen):
    ray, probe = start(*nodes), job(threads=2, device=device)
    assert failures(probe) == {"job": None}
    assert [(each.cpus, each.gpus) for each in ray.tasks] == [(2, reserved)]
    assert (probe.folder / "seen").read_text() == seen


@pytest.mark.parametrize("workers", [None, 1])
def test_jobs_that_fit_no_node_fail_after_one_wait_and_hold_up_no_other(start, job, caplog, workers):
    ray = start(Node(4), Node(1, ("0",)))
    jobs = [job("a", threads=2, device="cuda"), job("b", threads=2, device="cuda"), job("small")]
    lack = "it needs 2 CPUs and 1 GPU on one node, and the nodes have 1 CPU and 1 GPU, or 4 CPUs and 0 GPUs"
    ended = [(each.folder.name, failure, ray.now) for each, failure in run_jobs(jobs, ADDRESS, workers)]
    assert ended == [("small", None, 0), ("a", lack, QUARTER_HOUR), ("b", lack, QUARTER_HOUR)]
    assert (caplog.text.count(lack), ray.pending, ray.joined) == (1, [], False)


def test_a_job_waits_for_an_autoscaler(start, job):
    ray = start(Node(0), Node(1, ("0",), up_from=600))
    assert failures(job(device="cuda")) == {"job": None}
    assert (ray.now, len(ray.tasks)) == (600, 1)


def test_a_job_waits_for_a_busy_node_however_long(start, job, caplog):
    start(Node(1), seconds_busy=2 * QUARTER_HOUR)
    assert (failures(job()), caplog.text) == ({"job": None}, "")


def test_when_the_only_gpu_dies_cuda_fails_and_auto_goes_on_without(start, job):
    ray = start(Node(1), Node(1, ("0",), up_until=5), seconds_busy=10)
    ended = failures(job("auto", device="auto"), job("cuda", device="cuda"))
    assert ended == {"auto": None, "cuda": "it needs 1 CPU and 1 GPU on one node, and the nodes have 1 CPU and 0 GPUs"}
    assert ray.now == 5 + QUARTER_HOUR


@pytest.mark.parametrize("typed", ["soon", "-1"])
def test_a_wait_that_is_no_number_of_minutes_is_refused(start, job, monkeypatch, typed):
    start(Node(1))
    monkeypatch.setenv("VEHENV_NODE_WAIT", typed)
    with pytest.raises(vehenv.InputError, match=r"VEHENV_NODE_WAIT.*expected a number"):
        failures(job())


def test_a_sweep_asks_for_any_one_gpu_whatever_its_number(start, tmp_path, monkeypatch):
    ray = start(Node(1))
    monkeypatch.setenv("VEHENV_NODE_WAIT", "0.5")
    (run,) = sweep(TINY | {"device": "cuda:1"}, tmp_path, address=ADDRESS).runs
    assert ([each.gpus for each in ray.tasks], ray.now) == ([1], 30)
    assert (run.status, "1 GPU on one node" in run.error) == ("failed", True)
    assert load_config(run.folder).spec.device == "cuda"
