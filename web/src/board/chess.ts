// The rules are here only to draw moves and to name them. The server reads and judges them.
import { Chess, castlingSide, normalizeMove } from "chessops/chess";
import { makeFen, parseFen } from "chessops/fen";
import { makeSan } from "chessops/san";
import { type Move, isNormal } from "chessops/types";
import { kingCastlesTo, makeUci, opposite, parseUci } from "chessops/util";

/** Stands in a line for the pass before a threat. */
export const PASS = "0000";

export function positionOf(fen: string): Chess | undefined {
  const position = parseFen(fen).chain((setup) => Chess.fromSetup(setup));
  return position.isOk ? position.value : undefined;
}

export const fenOf = (position: Chess): string => makeFen(position.toSetup());

function legal(position: Chess, uci: string): Move | undefined {
  const move = parseUci(uci);
  return move && position.isLegal(move) ? normalizeMove(position, move) : undefined;
}

/** There is none if the move is not legal. */
export function after(position: Chess, uci: string): Chess | undefined {
  const [next, move] = [position.clone(), legal(position, uci)];
  if (move) next.play(move);
  else if (uci !== PASS) return undefined;
  else {
    next.fullmoves += Number(next.turn === "black");
    next.turn = opposite(next.turn);
    next.epSquare = undefined;
  }
  return next;
}

export function san(position: Chess, uci: string, marksStalemate = false): string {
  const move = legal(position, uci);
  const sign = marksStalemate && after(position, uci)?.isStalemate() ? "=" : "";
  return move ? makeSan(position, move) + sign : uci;
}

/** A move that was made on the board, as Keymove writes it: castling is the king's two steps. */
export function dragged(position: Chess, squares: string): string | undefined {
  const move = legal(position, squares);
  if (!move || !isNormal(move)) return undefined;
  const side = castlingSide(position, move);
  return makeUci(side ? { from: move.from, to: kingCastlesTo(position.turn, side) } : move);
}

export const startsWith = (line: string[], path: string[]): boolean =>
  path.every((uci, ply) => uci === line[ply]);
