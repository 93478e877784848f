import type { ComponentChild } from "preact";
import type { Cursor } from "../board/cursor";
import { Line, Move, Point } from "../board/Moves";
import type { Presentation } from "../types";
import { Card } from "../ui/parts";
import { ProblemPlay } from "./ProblemPlay";

export interface Shown {
  puzzle: Presentation;
  cursor: Cursor;
}

export const Points = ({ title, of }: { title?: string; of: ComponentChild[] }) =>
  of.length === 0 ? null : (
    <>
      {title && <h3>{title}</h3>}
      <ul class="points">{of}</ul>
    </>
  );

/** The solution, and the lines beside it. */
export function Solution({ puzzle, cursor }: Shown) {
  const { moves = [], answer, solution, stipulation } = puzzle.record;
  const hasPlay = [solution?.play, solution?.lines, solution?.tries].some((it) => it?.length);
  const tree = stipulation && hasPlay ? solution : undefined;
  const [steps, sequel] = [answer?.steps ?? [], answer?.outcome?.continuation ?? []];
  // In a tree, the same move may be right after another defence.
  const lastReply = (ply: number) => {
    const before = moves.slice(0, ply - 2);
    return cursor.numberAfter(before) + cursor.name(before, moves[ply - 2] ?? "");
  };
  const point = (ply: number, line: string[], text: string) => (
    <Point cursor={cursor} from={moves.slice(0, ply - 1)} moves={line}>
      {tree && ply > 2 && `After ${lastReply(ply)}: `}
      {text}
    </Point>
  );
  const alsoRight = steps.flatMap(({ move, accepted }, at) =>
    accepted
      .filter((it) => it !== move)
      .map((uci) => <Move cursor={cursor} from={moves.slice(0, 2 * at)} uci={uci} />),
  );
  const defences = steps.flatMap(({ defences }, at) =>
    defences.map(({ move, line, text }) => point(2 * at + 2, [move, ...line], text)),
  );
  const mistakes = steps.flatMap(({ mistakes }, at) =>
    mistakes.map(({ move, refutation, text }) => point(2 * at + 1, [move, ...refutation], text)),
  );
  const given = (answer?.side_lines ?? []).map(({ ply, line, comment, is_try: isTry }) => (
    <li>
      <Line cursor={cursor} from={moves.slice(0, ply - 1)} moves={line} /> {comment}
      {isTry && !comment && <i>a try</i>}
    </li>
  ));
  const failure = solution?.failure;
  const faults = [
    ...(failure ? [point(failure.ply, [failure.move, ...failure.refutation], failure.text)] : []),
    ...(solution?.duals ?? []).map(({ ply, moves, text }) => point(ply, moves.slice(0, 1), text)),
  ];
  if (moves.length === 0 && !tree) return null;
  return (
    <Card title={puzzle.flaw ? "What fails" : "Solution"}>
      {tree ? (
        <ProblemPlay cursor={cursor} solution={tree} />
      ) : (
        <>
          <p class="line">
            <Line cursor={cursor} from={[]} moves={moves} />
            {sequel.length > 0 && <i>and then</i>}
            <Line cursor={cursor} from={moves} moves={sequel} />
          </p>
          {alsoRight.length > 0 && (
            <p class="line">
              <i>Also right:</i>
              {alsoRight}
            </p>
          )}
          <Points title="Other defences" of={defences} />
        </>
      )}
      <Points title="Faults and duals" of={faults} />
      <Points title="The author’s lines" of={given} />
      <Points title="Tempting, and wrong" of={mistakes} />
    </Card>
  );
}
