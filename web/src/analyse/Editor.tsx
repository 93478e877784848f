import type { Api } from "@lichess-org/chessground/api";
import type { Config } from "@lichess-org/chessground/config";
import type { Color, Key, Piece, Role } from "@lichess-org/chessground/types";
import { EMPTY_BOARD_FEN, INITIAL_BOARD_FEN } from "chessops/fen";
import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Ground } from "../Board";

const ROLES: Role[] = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const MEN = (["white", "black"] as Color[]).flatMap((color) =>
  ROLES.map((role): Piece => ({ color, role })),
);
const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

export function Editor({ fen, onChange }: { fen: string; onChange: (fen: string) => void }) {
  const fields = fen.split(" ");
  const [board, setBoard] = useState(fields[0] ?? EMPTY_BOARD_FEN);
  const [turn, setTurn] = useState(fields[1] ?? "w");
  const [rights, setRights] = useState((fields[2] ?? "").replace("-", ""));
  const [tool, setTool] = useState<Piece>();
  const ground = useRef<Api>();
  useEffect(() => onChange(`${board} ${turn} ${rights || "-"} - 0 1`), [board, turn, rights]);

  const read = () => setBoard(ground.current?.getFen() ?? board);
  // Putting a man on its like takes it off.
  const put = (square: Key) => {
    const there = ground.current?.state.pieces.get(square);
    const isSame = there?.role === tool?.role && there?.color === tool?.color;
    if (!tool) return;
    ground.current?.setPieces(new Map([[square, isSame ? undefined : { ...tool }]]));
    read();
  };
  const config: Config = {
    fen: board,
    autoCastle: false,
    animation: { enabled: false },
    highlight: { lastMove: false },
    movable: { free: true, color: tool ? undefined : "both" },
    draggable: { deleteOnDropOff: true },
    events: { change: read, select: put },
  };
  const reset = (men: string, castling: string) => () => {
    setBoard(men);
    setRights(castling);
  };
  const toggle = (right: string) =>
    setRights(
      Object.keys(RIGHTS)
        .filter((it) => rights.includes(it) !== (it === right))
        .join(""),
    );
  return (
    <>
      <Ground
        config={config}
        label={`The board: ${board}`}
        onReady={(api) => (ground.current = api)}
      />
      <div class="palette" role="group" aria-label="Men to put on the board">
        {MEN.map((man) => (
          <button
            class="cg-wrap"
            aria-label={`${man.color} ${man.role}`}
            aria-pressed={man === tool}
            onClick={() => setTool(man === tool ? undefined : man)}
          >
            {h("piece", { class: `${man.color} ${man.role}` })}
          </button>
        ))}
      </div>
      <div class="row controls">
        <select
          aria-label="Side to move"
          value={turn}
          onChange={(event) => setTurn(event.currentTarget.value)}
        >
          <option value="w">White to move</option>
          <option value="b">Black to move</option>
        </select>
        <button onClick={reset(EMPTY_BOARD_FEN, "")}>Clear</button>
        <button onClick={reset(INITIAL_BOARD_FEN, "KQkq")}>Opening position</button>
        {Object.entries(RIGHTS).map(([right, name]) => (
          <label class="check">
            <input
              type="checkbox"
              checked={rights.includes(right)}
              onChange={() => toggle(right)}
            />{" "}
            {name}
          </label>
        ))}
      </div>
    </>
  );
}
