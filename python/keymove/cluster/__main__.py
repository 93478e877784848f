"""`python -m keymove.cluster`."""

import argparse
import contextlib
import json
import logging
import os
import sys
import warnings

from distributed import Client, KilledWorker, LocalCluster

from .._native import KeymoveError
from ._folder import read
from ._job import PART_SIZES, Summary, run


def _show(summary: Summary) -> None:
    if sys.stderr.isatty():
        print(f"\r{summary.parts:,} parts, {summary.rows:,} rows", end="\r", file=sys.stderr)


def _print_records(words: list[str]) -> int:
    cli = argparse.ArgumentParser(
        "python -m keymove.cluster read",
        description="Prints a job's good records as JSON Lines, for `keymove import -`.",
    )
    cli.add_argument("folder", metavar="DIR")
    try:
        for report in read(cli.parse_args(words).folder):
            sys.stdout.buffer.write(report.to_json().encode() + b"\n")
    except BrokenPipeError:
        pass
    except (KeymoveError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


def main() -> int:
    if sys.argv[1:2] == ["read"]:
        return _print_records(sys.argv[2:])
    cli = argparse.ArgumentParser(
        "python -m keymove.cluster",
        description="Runs a Keymove command on Dask, into Parquet parts. Run it again to resume.",
        epilog="Any other flag goes to the command, such as --model fast or --mates-only. "
        "`review` prints the reviews as JSON Lines, and `read DIR` the records of a job.",
        allow_abbrev=False,
    )
    cli.add_argument("command", choices=PART_SIZES)
    cli.add_argument("inputs", nargs="+", metavar="INPUT", help="files, which may be compressed")
    cli.add_argument("--out", required=True, metavar="DIR", help="the folder of the parts")
    cli.add_argument("--scheduler", metavar="ADDRESS", help="(default: a cluster on this machine)")
    cli.add_argument("--workers", type=int, default=os.cpu_count(), help="of that local cluster")
    cli.add_argument("--part-size", type=int, metavar="N", help="the records or games in a part")
    args, flags = cli.parse_known_args()
    # Parcels are meant to travel with their tasks.
    warnings.filterwarnings("ignore", "Sending large graph")
    try:
        with contextlib.ExitStack() as stack:
            cluster = args.scheduler or stack.enter_context(
                LocalCluster(
                    n_workers=args.workers,
                    threads_per_worker=1,
                    host="127.0.0.1",
                    dashboard_address=None,
                    silence_logs=logging.CRITICAL,
                )
            )
            client = stack.enter_context(Client(cluster))
            done = run(client, args.command, args.inputs, args.out, flags, args.part_size, _show)
    except (KeymoveError, OSError, KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("interrupted: the same command goes on from the finished parts", file=sys.stderr)
        return 130
    for review in done.reviews:
        print(json.dumps(review.to_dict()))
    for cause in done.unreadable:
        print(f"error: {cause}", file=sys.stderr)
    print(
        f"{done.rows:,} rows in {done.parts:,} parts ({done.skipped:,} finished before); "
        f"{done.bad:,} bad records, {done.repeated:,} repeated puzzles dropped",
        file=sys.stderr,
    )
    return 2 if done.parts == 0 else int(bool(done.bad or done.unreadable))


if __name__ == "__main__":
    sys.exit(main())
