#!/usr/bin/env python3
"""Writes small labelled tables for the solver's and the retro tests, with python-chess alone.

They have the columns of Popeye's and Tromp's tables, which are not part of the project.
"""

import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import chess
from chess import Board, Move

CRATES = Path(__file__).resolve().parents[1] / "crates"
# The problems of examples/, and some made for Keymove.
PROBLEMS = [
    ("morphy", "kbK5/pp6/1P6/8/8/8/8/R7 w - -", "#2"),
    ("organ-pipes", "2brrb2/8/p7/7Q/1p1kpPp1/1P1pN1K1/3P4/8 w - -", "#2"),
    ("no-castling", "r3k3/p1p5/Q3K3/8/8/8/8/8 w - -", "#2"),
    ("castling-defends", "r3k3/p1p5/Q3K3/8/8/8/8/8 w q -", "#2"),
    ("charles-xii", "8/6R1/7p/5K1k/8/6p1/5bPP/4N3 w - -", "#3"),
    ("indian", "8/8/1p5B/4p3/1p2k1P1/1P3n2/P4PB1/K2R4 w - -", "#3"),
    ("underpromotion", "8/k1P5/2K5/8/8/8/8/8 w - -", "#2"),
    ("cooked", "k7/8/2K5/8/8/8/8/7R w - -", "#2"),
    ("castling-mates", "8/8/8/8/8/1Q6/8/k3K2R w K -", "#1"),
    ("helpmate", "1R5K/4r3/8/1b2N3/k7/8/8/8 b - -", "h#2"),
    ("helped-promotion", "6k1/8/4P1K1/8/8/8/8/8 b - -", "h#2"),
    ("helped-rook", "k7/2K5/8/8/8/8/6p1/1R6 b - -", "h#1"),
    ("selfmate", "8/1q6/8/5R2/4R3/1k1p4/4Q3/K7 w - -", "s#2"),
]
STARTING_COUNTS = {chess.QUEEN: 1, chess.ROOK: 2, chess.BISHOP: 2, chess.KNIGHT: 2}


def after(board: Board, move: Move) -> Board:
    board = board.copy(stack=False)
    board.push(move)
    return board


def refutations(board: Board, is_self: bool, moves: int) -> Iterator[Move]:
    """The defences after which the attacker, with so many moves left, fails."""
    for defence in board.legal_moves:
        reached = after(board, defence)
        if not (is_self and reached.is_checkmate()) and not any(keys(reached, is_self, moves)):
            yield defence


def keys(board: Board, is_self: bool, moves: int) -> Iterator[Move]:
    for key in board.legal_moves if moves else ():
        reached = after(board, key)
        if not any(reached.legal_moves):
            if not is_self and reached.is_check():
                yield key
        elif not any(refutations(reached, is_self, moves - 1)):
            yield key


def tries(board: Board, moves: int) -> Iterator[str]:
    for move in board.legal_moves:
        found = list(islice(refutations(after(board, move), False, moves - 1), 2))
        if len(found) == 1:
            yield f"{move}:{found[0]}"


def helpmates(board: Board, plies: int) -> Iterator[str]:
    for move in board.legal_moves:
        reached = after(board, move)
        if plies > 1:
            yield from (f"{move} {rest}" for rest in helpmates(reached, plies - 1))
        elif reached.is_checkmate():
            yield move.uci()


def write(path: str, header: str, rows: Iterable[Iterable[str]]) -> None:
    (CRATES / path).parent.mkdir(exist_ok=True)
    (CRATES / path).write_text("".join("\t".join(row) + "\n" for row in [header.split(), *rows]))


def write_problems() -> None:
    direct, others = [], []
    for id, fen, task in PROBLEMS:
        board, moves = Board(fen), int(task[-1])
        if task[0] == "h":
            found = sorted(helpmates(board, 2 * moves))
        else:
            found = sorted(key.uci() for key in keys(board, task[0] == "s", moves))
        if task[0] == "#":
            direct.append([id, fen, task, " ".join(found), " ".join(sorted(tries(board, moves)))])
        else:
            others.append([id, fen, task, "|".join(found)])
    write("solver/src/tests/verdicts/directmates.tsv", "id fen stipulation keys tries", direct)
    write("solver/src/tests/verdicts/help-self.tsv", "id fen stipulation solutions", others)


def promotions(board: Board, color: chess.Color) -> int:
    """The fewest that explain the side's men."""
    counts = STARTING_COUNTS.items()
    return sum(max(0, len(board.pieces(kind, color)) - count) for kind, count in counts)


def crowded_game(dice: random.Random) -> Board:
    """A random game that ends as Tromp's positions look: many men, and many of them promoted."""

    def liking(move: Move) -> float:
        is_pawn = board.piece_type_at(move.from_square) == chess.PAWN
        if board.is_capture(move):
            return 4 if is_pawn and board.piece_type_at(move.to_square) == chess.PAWN else 0.01
        return 4 if is_pawn else 1

    board = Board()
    while board.ply() < 300 + dice.randrange(2) and (moves := list(board.legal_moves)):
        board.push(dice.choices(moves, [liking(move) for move in moves])[0])
    return board


def with_added_knights(game: Board, dice: random.Random) -> Board | None:
    """The position filled up to 16 men a side with knights, if that is otherwise valid."""
    board = game.copy(stack=False)
    for color in chess.COLORS:
        while chess.popcount(board.occupied_co[color]) < 16:
            square = dice.choice(list(chess.SquareSet(chess.BB_ALL & ~board.occupied)))
            board.set_piece_at(square, chess.Piece(chess.KNIGHT, color))
    return board if board.is_valid() else None


def labelled_positions() -> Iterator[list[str]]:
    dice = random.Random(1)
    for game in (crowded_game(dice) for _ in range(30)):
        yield [game.epd(), "legal", "a game reached it"]
        if game.is_check():
            passed = after(game, Move.null())
            yield [passed.epd(), "illegal", "the side not to move is in check"]
        full = with_added_knights(game, dice)
        if full and any(promotions(full, color) for color in chess.COLORS):
            yield [full.epd(), "illegal", "a pawn has promoted, and nothing was captured"]


if __name__ == "__main__":
    write_problems()
    write("retro/tests/retro/labelled.tsv", "fen4 label reason", labelled_positions())
