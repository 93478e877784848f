import { PASS } from "../board/chess";
import { type Branch, chain } from "../board/cursor";
import type { Attack, Presentation, TreeNode, Variation } from "../types";

const ofAttack = ({ move, variations = [], threats }: Attack): Branch => ({
  move,
  next: () => [
    ...ofVariations(variations),
    ...(threats ? [{ move: PASS, next: () => threats.map(ofAttack) }] : []),
  ],
});

const ofVariations = (variations: Variation[]): Branch[] =>
  variations.flatMap(({ defences, continuations }) =>
    defences.map((move) => ({ move, next: () => continuations.map(ofAttack) })),
  );

export const ofTree = (nodes: TreeNode[] = []): Branch[] =>
  nodes.map(({ move, replies }) => ({ move, next: () => ofTree(replies) }));

/** Every line that a puzzle's findings speak of, the main one first. */
export function branchesOf({ record, why_hard: reasons }: Presentation): Branch[] {
  const { moves = [], answer, solution, verification } = record;
  const instead = (ply: number, ...line: string[]) => [...moves.slice(0, ply - 1), ...line];
  const failure = solution?.failure;
  const lines = [
    [...moves, ...(answer?.outcome?.continuation ?? [])],
    ...(answer?.steps ?? []).flatMap(({ accepted, mistakes, defences }, at) => [
      ...mistakes.map(({ move, refutation }) => instead(2 * at + 1, move, ...refutation)),
      ...defences.map(({ move, line }) => instead(2 * at + 2, move, ...line)),
      ...accepted.map((move) => instead(2 * at + 1, move)),
    ]),
    ...(answer?.side_lines ?? []).map(({ ply, line }) => instead(ply, ...line)),
    ...(solution?.lines ?? []),
    ...(solution?.set_lines ?? []).map((line) => [PASS, ...line]),
    ...(solution?.keys ?? []).map((key) => [key]),
    ...(solution?.tries ?? []).map(({ move, refutation }) => [move, refutation]),
    ...(solution?.duals ?? []).flatMap(({ ply, moves }) => moves.map((it) => instead(ply, it))),
    ...(failure ? [instead(failure.ply, failure.move, ...failure.refutation)] : []),
    ...(verification?.alternatives ?? []).map(({ ply, move }) => instead(ply, move)),
    ...reasons.map(({ line }) => line),
  ];
  const setPlay = solution?.set_play;
  return [
    ...lines.flatMap(chain),
    ...[...(solution?.play ?? []), ...(solution?.tries ?? [])].map(ofAttack),
    ...(setPlay ? [{ move: PASS, next: () => ofVariations(setPlay) }] : []),
  ];
}
