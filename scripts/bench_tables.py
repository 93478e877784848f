"""Compares `keymove solve` with python-chess's probes, on random positions of three and four men.

python scripts/bench_tables.py KEYMOVE SYZYGY_FOLDER [COUNT]
"""

import json
import random
import subprocess
import sys

import chess
import chess.syzygy


def random_position(rng: random.Random) -> chess.Board:
    while True:
        board = chess.Board.empty()
        men = ["K", "k", *rng.choices("QRBNPPqrbnpp", k=rng.choice([1, 2, 2, 2]))]
        for man, square in zip(men, rng.sample(chess.SQUARES, len(men)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        board.turn = rng.choice(chess.COLORS)
        if board.is_valid() and any(board.legal_moves):
            return board


def keys_of(board: chess.Board, task: str, tables: chess.syzygy.Tablebase) -> set[str]:
    keys = set()
    for move in board.legal_moves:
        board.push(move)
        result = -tables.probe_wdl(board)
        board.pop()
        if result > 0 or (result == 0 and task == "="):
            keys.add(move.uci())
    return keys


def main() -> None:
    keymove, folder, *count = sys.argv[1:]
    rng = random.Random(1)
    studies = [
        (random_position(rng), rng.choice("+=")) for _ in range(int(count[0]) if count else 2000)
    ]
    lines = "".join(
        json.dumps({"fen": board.fen(), "stipulation": task}) + "\n" for board, task in studies
    )
    command = [
        keymove,
        "solve",
        "-",
        "--keys-only",
        "--syzygy",
        folder,
        "--engine",
        "builtin",
        "--format",
        "jsonl",
    ]
    printed = subprocess.run(
        command, input=lines, capture_output=True, text=True, check=True
    ).stdout
    agreed = 0
    with chess.syzygy.open_tablebase(folder) as tables:
        for (board, task), line in zip(studies, printed.splitlines(), strict=True):
            keys, found = keys_of(board, task, tables), json.loads(line)["solution"]
            status = {0: "no-solution", 1: "sound"}.get(len(keys), "cooked")
            if (found["status"], set(found["keys"]), found["basis"]) == (status, keys, "tablebase"):
                agreed += 1
            else:
                print(board.fen(), task, status, sorted(keys), found)
    print(f"{agreed} of {len(studies)} agree")


if __name__ == "__main__":
    main()
