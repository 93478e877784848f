"""A real scheduler with two worker processes, on loopback."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time

import keymove
import polars
import pytest
from distributed import Client, LocalCluster
from keymove import cluster
from pyarrow import parquet

FAST = ["--model", "fast"]


@pytest.fixture(scope="module")
def client():
    local = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with local, Client(local) as client:
        yield client


@pytest.fixture(scope="module")
def puzzles(examples, tmp_path_factory):
    """Compressed, with no ids, a cell of two lines and a bad row."""
    rows = [row.split(",", 1)[1] for row in (examples / "puzzles.csv").read_text().splitlines()]
    fen, moves, _ = rows[1].split(",", 2)
    rows[1:] = [*rows[1:], f'{fen},{moves},"two\nlines"', f"{fen},Qz9,"] * 40
    path = tmp_path_factory.mktemp("data") / "puzzles.csv.gz"
    path.write_bytes(gzip.compress("\n".join(rows).encode()))
    return path


def stored(folder):
    return [json.loads(line) for line in parquet.read_table(folder)["record"].to_pylist()]


def test_the_results_are_the_command_lines_though_a_worker_is_killed(
    client, puzzles, records, tmp_path
):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(_):
        while victims:
            os.kill(victims.pop(), signal.SIGKILL)

    done = cluster.run(client, "rate", [puzzles], tmp_path, FAST, part_size=7, on_part=kill_one)
    assert (done.bad, victims) == (40, [])
    assert stored(tmp_path) == records("rate", puzzles, *FAST)


def test_a_stopped_job_goes_on_from_its_parts(client, puzzles, records, tmp_path):
    words = [sys.executable, "-m", "keymove.cluster", "rate", puzzles, "--out", tmp_path]
    words += ["--scheduler", client.scheduler.address, "--part-size", "3", *FAST]
    with subprocess.Popen(words) as job:
        while job.poll() is None and not (tmp_path / "part-0000002.parquet").exists():
            time.sleep(0.005)
        job.kill()
    assert not (tmp_path / "_SUCCESS").exists()
    written = {part: part.stat().st_mtime_ns for part in tmp_path.glob("part-*")}
    again = subprocess.run(words, capture_output=True, text=True)
    assert again.returncode == 1
    assert f"({len(written)} finished before)" in again.stderr
    assert written == {part: part.stat().st_mtime_ns for part in written}
    assert stored(tmp_path) == records("rate", puzzles, *FAST)
    with pytest.raises(keymove.OptionError, match="differs in its flags"):
        cluster.run(client, "rate", [puzzles], tmp_path, part_size=3)


def test_mining_drops_repeats_across_parts_and_runs(client, examples, records, tmp_path):
    games, flags = [examples / "games.pgn"] * 2, ["--mates-only", *FAST]
    expected = records("mine", *games, *flags)
    done = cluster.run(client, "mine", games, tmp_path, flags, part_size=2)
    assert done.rows == done.repeated == len(expected) > 0
    for part in sorted(tmp_path.glob("part-*"))[1::2]:
        part.unlink()
    cluster.run(client, "mine", games, tmp_path, flags, part_size=2)
    assert stored(tmp_path) == expected


def test_a_local_cluster_is_the_default(examples, records, tmp_path):
    flags = [examples / "problems.inp", *FAST]
    words = [sys.executable, "-m", "keymove.cluster", "analyze", *flags, "--out", tmp_path]
    subprocess.run([*words, "--part-size=1", "--workers=2"], check=True)
    assert stored(tmp_path) == records("analyze", *flags)


def test_an_input_that_changed_in_its_middle_is_another_job(client, examples, tmp_path):
    head, row = (examples / "puzzles.csv").read_text().splitlines()[:2]
    path, padding = tmp_path / "puzzles.csv", "\n" * (1 << 20)
    path.write_text(f"{head}\n{padding}a{row}{padding}")
    cluster.run(client, "rate", [path], tmp_path / "parts", FAST)
    path.write_text(f"{head}\n{padding}b{row}{padding}")
    with pytest.raises(keymove.OptionError, match="differs in its contents"):
        cluster.run(client, "rate", [path], tmp_path / "parts", FAST)


def test_a_second_run_on_one_folder_is_refused(client, puzzles, tmp_path):
    def run_again(_):
        with pytest.raises(keymove.OptionError, match="another run is writing"):
            cluster.run(client, "rate", [puzzles], tmp_path, FAST)

    assert cluster.run(client, "rate", [puzzles], tmp_path, FAST, on_part=run_again).parts == 1


def test_polars_reads_the_folder_and_a_library_takes_its_puzzles(client, examples, tmp_path):
    folder, flags = tmp_path / "parts", [*FAST, "--mates-only"]
    done = cluster.run(client, "mine", [examples / "games.pgn"], folder, flags, part_size=1)
    ids = [record["id"] for record in stored(folder)]
    assert polars.read_parquet(folder)["id"].to_list() == ids
    assert len(ids) == done.rows > 0

    piped, added = keymove.Library(tmp_path / "a.sqlite"), keymove.Library(tmp_path / "b.sqlite")
    words = [sys.executable, "-m", "keymove.cluster", "read", folder]
    lines = subprocess.run(words, check=True, capture_output=True).stdout
    words = [sys.executable, "-m", "keymove", "import", "-", "--library", piped]
    subprocess.run([*words, "--collection", "mined"], input=lines, check=True)
    added.add(cluster.read(folder), collection="mined")
    for library in (piped, added):
        assert sorted(report.id for report in library.search(collection="mined")) == sorted(ids)


def test_a_review_in_parts_is_the_command_lines(client, examples, records, tmp_path):
    # The second copy of each game falls into another part, and must not count.
    games = tmp_path / "games.pgn"
    games.write_text(((examples / "games.pgn").read_text() + "\n") * 2 + "\n1. e4 e4 *\n")
    flags = [*FAST, "--engine", "builtin", "--nodes", "2000", "--player", "Anderssen"]
    expected = records("review", games, *flags)
    assert expected[0]["games"] == 2
    assert expected[0]["moments"]
    for skipped in (False, True):
        done = cluster.run(client, "review", [games], tmp_path / "parts", flags, part_size=2)
        assert [review.to_dict() for review in done.reviews] == expected
        assert (done.bad, done.skipped == done.parts) == (1, skipped)
