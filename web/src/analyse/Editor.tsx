import type { Api } from "@lichess-org/chessground/api";
import type { Key, Piece, Role } from "@lichess-org/chessground/types";
import { EMPTY_BOARD_FEN, INITIAL_BOARD_FEN, parseBoardFen } from "chessops/fen";
import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { Ground } from "../board/Board";
import type { Params } from "../route";
import { Check, Choice, Input, asOptions, submitting } from "../ui/form";

const ROLES: Role[] = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const MEN = (["white", "black"] as const).flatMap((color) =>
  ROLES.map((role): Piece => ({ color, role })),
);
const RIGHTS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

/** The squares that the other side's pawns may just have passed. */
function passedSquares(men: string, turn: string): string[] {
  const board = parseBoardFen(men);
  const [rank, passed, color] = turn === "w" ? [4, 6, "black" as const] : [3, 3, "white" as const];
  const pawns = board.isOk ? [...board.value.pieces(color, "pawn")] : [];
  return pawns
    .filter((square) => square >> 3 === rank)
    .map((square) => "abcdefgh".charAt(square % 8) + passed);
}

export function Editor(props: {
  fen: string;
  onChange: (fen: string) => void;
  onDone: () => void;
}) {
  const [men = EMPTY_BOARD_FEN, turn = "w", rights = "-", passed = "-"] = props.fen.split(" ");
  const [tool, setTool] = useState<Piece>();
  const [square, setSquare] = useState("");
  const ground = useRef<Api>();

  const values: Params = { men, turn, passed, square };
  for (const right of rights) values[right] = "true";
  const set = (changes: Params) => {
    const next = { ...values, ...changes };
    const castling =
      Object.keys(RIGHTS)
        .filter((right) => next[right])
        .join("") || "-";
    const stays = passedSquares(next.men ?? "", next.turn ?? "").includes(next.passed ?? "");
    setSquare(next.square ?? "");
    props.onChange(`${next.men} ${next.turn} ${castling} ${stays ? next.passed : "-"}`);
  };
  const form = { values, set };
  const read = (changes?: Params) => set({ men: ground.current?.getFen(), ...changes });

  /** Putting a man on its like takes it off. */
  const put = (square: Key) => {
    const there = ground.current?.state.pieces.get(square);
    const isSame = there?.role === tool?.role && there?.color === tool?.color;
    ground.current?.setPieces(new Map([[square, tool && !isSame ? { ...tool } : undefined]]));
    read({ square: "" });
  };
  const putTyped = () =>
    square
      .toLowerCase()
      .match(/[a-h][1-8]/g)
      ?.forEach((it) => put(it as Key));
  const config = {
    fen: men,
    autoCastle: false,
    animation: { enabled: false },
    highlight: { lastMove: false },
    movable: { free: true, color: tool ? undefined : ("both" as const) },
    draggable: { deleteOnDropOff: true },
    events: { change: () => read(), select: (square: Key) => tool && put(square) },
  };
  const reset = (men: string, right: string) => () =>
    set({ men, K: right, Q: right, k: right, q: right });
  return (
    <section class="stage editor" aria-label="Board editor">
      <Ground config={config} onReady={(api) => (ground.current = api)} />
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
      <div class="row fields controls">
        <form class="row fields" onSubmit={submitting(putTyped)}>
          <Input form={form} name="square" label="Squares" placeholder="e4 d5" />
          <button>{tool ? "Put" : "Take off"}</button>
        </form>
        <Choice
          form={form}
          name="turn"
          label="To play"
          of={[
            ["w", "White"],
            ["b", "Black"],
          ]}
        />
        <Choice
          form={form}
          name="passed"
          label="En passant"
          of={[["-", "None"], ...asOptions(passedSquares(men, turn))]}
        />
        <button onClick={reset(EMPTY_BOARD_FEN, "")}>Clear</button>
        <button onClick={reset(INITIAL_BOARD_FEN, "true")}>Opening position</button>
        {Object.entries(RIGHTS).map(([right, label]) => (
          <Check form={form} name={right} label={label} />
        ))}
        <input class="fen" aria-label="The board’s FEN" readOnly value={props.fen} />
        <button class="primary" onClick={props.onDone}>
          Analyse this board
        </button>
      </div>
    </section>
  );
}
