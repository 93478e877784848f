import { Chess, castlingSide, normalizeMove } from "chessops/chess";
import { parseFen } from "chessops/fen";
import { makeSan, parseSan } from "chessops/san";
import { isNormal, type Move } from "chessops/types";
import { kingCastlesTo, makeUci, opposite, parseUci } from "chessops/util";

/** Stands in a line for the pass before a threat. */
export const PASS = "0000";

export function positionOf(fen: string): Chess | undefined {
  const position = parseFen(fen).chain((setup) => Chess.fromSetup(setup));
  return position.isOk ? position.value : undefined;
}

function legal(position: Chess, uci: string): Move | undefined {
  const move = parseUci(uci);
  return move && position.isLegal(move) ? normalizeMove(position, move) : undefined;
}

export function after(position: Chess, ...line: string[]): Chess {
  const next = position.clone();
  for (const uci of line) {
    const move = legal(next, uci);
    if (move) next.play(move);
    else if (uci === PASS) {
      next.fullmoves += Number(next.turn === "black");
      next.turn = opposite(next.turn);
      next.epSquare = undefined;
    }
  }
  return next;
}

export function san(position: Chess, uci: string): string {
  const move = legal(position, uci);
  return move ? makeSan(position, move) : uci;
}

export const moveNumber = ({ fullmoves, turn }: Chess): string =>
  fullmoves + (turn === "white" ? "." : "…");

/** "1.Nf7+ Kg8 2.Nh6+" */
export function written(start: Chess | undefined, line: string[]): string {
  let position = start;
  const words = line.map((uci, ply) => {
    if (!position) return uci;
    const word =
      (ply === 0 || position.turn === "white" ? moveNumber(position) : "") + san(position, uci);
    position = after(position, uci);
    return word;
  });
  return words.join(" ");
}

/** A legal move in SAN or UCI, as Keymove writes it: castling is the king's two steps. */
export function readMove(position: Chess, text: string): string | undefined {
  const plain = text
    .trim()
    .replace(/^\d+\.+|[!?]+$/g, "")
    .replace(/^[0o](-[0o])+/, (it) => it.replace(/[0o]/g, "O"));
  const capital = plain.replace(/^[nrqk]/, (letter) => letter.toUpperCase());
  const move = legal(position, plain) ?? parseSan(position, capital);
  if (!move || !isNormal(move)) return undefined;
  const side = castlingSide(position, move);
  return makeUci(side ? { from: move.from, to: kingCastlesTo(position.turn, side) } : move);
}
