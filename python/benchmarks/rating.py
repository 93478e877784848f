"""Batch rating from Python against the command line.

python python/benchmarks/rating.py PUZZLES KEYMOVE [MODEL] [COUNT]
"""

import subprocess
import sys
import time

import keymove


def main(puzzles: str, program: str, model: str = "fast", count: str = "10000") -> None:
    words = [program, "rate", puzzles, f"--model={model}", f"--top={count}", "--format=jsonl"]
    jobs = {
        "command line": lambda: subprocess.run(words, stdout=subprocess.DEVNULL, check=True),
        "Python": lambda: keymove.rate(puzzles, model=model, top=count),
    }
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(3):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            best[name] = min(best[name], time.perf_counter() - start)
    for name, seconds in best.items():
        print(f"{name}: {int(count) / seconds:,.0f} puzzles a second")
    print(f"Python takes {best['Python'] / best['command line']:.3f} times as long")


if __name__ == "__main__":
    main(*sys.argv[1:])
