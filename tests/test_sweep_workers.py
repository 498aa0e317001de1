"""The same table from any number of processes, from a cluster, and after being killed."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from joblib import parallel_config

from tsl_sim import InputError, sweep
from tsl_sim.engines.parallel import in_parallel
from tsl_sim.studies.sweep import workers as pools

GRID = {"file": "boss-fight", "vary": ["threshold=4,5", "daring=0..7"], "trials": 2**17}  # enough for several groups


@pytest.fixture(scope="module")
def alone():
    return sweep(**GRID, seed=1, workers=1).records()


def lines_in(folder):
    return [line for path in folder.glob("*.jsonl") for line in path.read_text().split("\n")[:-1]]


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize(("stop", "workers"), [("SIGKILL", "2"), ("SIGINT", "1")])
def test_a_stopped_sweep_carries_on(cli, tmp_path, monkeypatch, alone, stop, workers):
    arguments = ["sweep", "boss-fight", "--vary", *GRID["vary"], "--trials", str(GRID["trials"]), "--seed", "1"]
    process = subprocess.Popen(
        [sys.executable, "-m", "tsl_sim", *arguments, "--workers", workers],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)},
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    )
    try:
        while len(lines_in(tmp_path)) < 3 and process.poll() is None:
            time.sleep(0.005)
        os.killpg(process.pid, getattr(signal, stop))
        errors = process.communicate()[1].decode()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    before = lines_in(tmp_path)
    assert 3 <= len(before) < 17
    assert stop == "SIGKILL" or ("carry on" in errors and "Traceback" not in errors)

    monkeypatch.chdir(tmp_path)
    assert f"already held {len(before) - 1} of the 16" in cli(*arguments).err
    assert lines_in(tmp_path)[: len(before)] == before
    assert sweep(next(tmp_path.glob("*.jsonl"))).records() == alone


def test_a_dask_cluster_gives_the_same_table(alone, tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        address = cluster.scheduler_address
        assert sweep(**GRID, seed=1, scheduler=address, output=tmp_path).records() == alone
        small = {"file": "duel", "vary": "threshold=1,2", "trials": 50, "seed": 1}
        with Client(cluster) as client:
            for scheduler in (client, cluster):
                assert sweep(**small, scheduler=scheduler).records() == sweep(**small).records()
            assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= 4

        monkeypatch.setattr("tsl_sim.version.__version__", "0.0.0")
        with pytest.raises(InputError, match=r"needs tsl-sim 0\.0\.0"):
            sweep(**GRID, scheduler=address)


def test_losing_the_cluster_loses_no_finished_cell(alone, tmp_path, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(pools, "CONNECT_SECONDS", 3)
    one_thread = {"n_workers": 1, "threads_per_worker": 1, "processes": False, "protocol": "tcp://"}
    cluster = LocalCluster(**one_thread, host="127.0.0.1", dashboard_address=None)
    with cluster, pytest.raises(InputError, match="run this again to carry on"):
        sweep(**GRID, seed=1, output=tmp_path, scheduler=cluster.scheduler_address, progress=lambda *_: cluster.close())
    assert 2 <= len(lines_in(tmp_path)) < 17
    assert sweep(**GRID, seed=1, output=tmp_path).records() == alone


def test_a_cluster_without_workers(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(pools, "CONNECT_SECONDS", 2)
    cluster = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None)
    with cluster, pytest.raises(InputError, match="has no workers"):
        sweep("duel", "threshold=1", scheduler=cluster.scheduler_address)


@pytest.fixture
def deaf_address():
    """A port that this test holds and never listens on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def test_a_scheduler_that_cannot_be_reached(monkeypatch, tmp_path, deaf_address):
    monkeypatch.setattr(pools, "CONNECT_SECONDS", 0.2)
    with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
        sweep("duel", "threshold=1", scheduler=deaf_address, output=tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_scheduler_without_the_extra(monkeypatch, deaf_address):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"\.\[dask\]"):
        sweep("duel", "threshold=1", scheduler=deaf_address)


def test_a_cluster_that_loses_every_worker_is_given_up(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(pools, "LOST_SECONDS", 1)
    options = {"n_workers": 1, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, pytest.raises(InputError, match="no workers for 1 seconds"):
        sweep(**GRID, scheduler=cluster, progress=lambda done, _: done and cluster.scale(0))


def test_the_callers_own_joblib_backend_is_left_alone():
    with parallel_config(backend="multiprocessing"):
        assert list(in_parallel(pow, [(2, 3), (3, 2)], workers=2)) == [8, 9]


def test_a_killed_worker_is_one_line_of_advice():
    with pytest.raises(ChildProcessError, match="fewer --workers"):
        list(in_parallel(os._exit, [(1,), (1,)], workers=2))


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_workers_end_when_their_parent_is_killed():
    script = """if True:
        import os, time
        from tsl_sim.engines.parallel import in_parallel
        for _ in in_parallel(time.sleep, [(0,), (600,), (600,)], workers=2):
            print(flush=True)
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()
        try:
            parent.communicate(timeout=60)  # its output stays open for as long as any of them lives
        finally:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
    assert len(children) >= 2
