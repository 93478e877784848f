import pictures from "@lichess-org/chessground/assets/chessground.cburnett.css?raw";
import { parseBoardFen } from "chessops/fen";
import { ROLES } from "chessops/types";
import { makeSquare } from "chessops/util";
import type { Side } from "../types";
import { capital } from "../words";

const PICTURES = new Map(
  [...pictures.matchAll(/piece\.(\w+\.\w+) \{\s*background-image: url\('(.+?)'\)/g)].map(
    ([, man, url]) => [man, url],
  ),
);

const DARK_SQUARES = Array.from({ length: 32 }, (_, at) => {
  const rank = at >> 2;
  return `M${2 * (at % 4) + 1 - (rank % 2)} ${rank}h1v1h-1z`;
}).join("");

function menOf(fen: string) {
  const board = parseBoardFen(fen.trim().split(/\s/)[0] ?? "");
  return board.isOk ? [...board.value] : [];
}

/** A position for whoever cannot see it: "White: king g1, rook d1. Black: king g8." */
export function described(fen: string): string {
  const men = menOf(fen).toSorted(([, a], [, b]) => ROLES.indexOf(b.role) - ROLES.indexOf(a.role));
  const of = (side: Side) => {
    const own = men.filter(([, { color }]) => color === side);
    const names = own.map(([square, { role }]) => `${role} ${makeSquare(square)}`);
    return `${capital(side)}: ${names.join(", ") || "nothing"}.`;
  };
  return `${of("white")} ${of("black")}`;
}

/** A board that nothing moves on. It has no background images, so a printer keeps it. */
export function Diagram({ fen, side, isSmall }: { fen: string; side: Side; isSmall?: boolean }) {
  const place = (coordinate: number) => (side === "white" ? coordinate : 7 - coordinate);
  return (
    <svg class="diagram" viewBox="0 0 8 8" role="img" aria-label={described(fen)}>
      <path fill="#f0d9b5" d="M0 0h8v8H0z" />
      <path fill="#b58863" d={DARK_SQUARES} shape-rendering="crispEdges" />
      {!isSmall &&
        [..."abcdefgh"].map((file, at) => (
          <g font-size={0.26} fill="#2e1d0d">
            <text x={place(at) + 0.8} y={7.95}>
              {file}
            </text>
            <text x={0.03} y={place(7 - at) + 0.26}>
              {at + 1}
            </text>
          </g>
        ))}
      {menOf(fen).map(([square, { role, color }]) => (
        <image
          href={PICTURES.get(`${role}.${color}`)}
          x={place(square % 8)}
          y={place(7 - (square >> 3))}
          width={1}
          height={1}
        />
      ))}
    </svg>
  );
}
