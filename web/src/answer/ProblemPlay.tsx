import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { PASS } from "../board/chess";
import type { Cursor } from "../board/cursor";
import { type At, Line, Move } from "../board/Moves";
import type { Attack, Schemas, Variation } from "../types";

/** A part that is drawn only once it is opened, since a long problem's play has thousands of moves. */
function Folded(props: { summary: string; children: () => ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children()}
    </details>
  );
}

/** Deeper play than this many plies is folded, every so many. */
const PLIES_UNFOLDED = 6;

function Attacks({ cursor, from, attacks, mark }: At & { attacks: Attack[]; mark?: string }) {
  return attacks.map(({ move, threats, zugzwang, variations, continues }, at) => {
    const path = [...from, move];
    const play = () =>
      variations && <Variations cursor={cursor} from={path} variations={variations} />;
    return (
      <>
        {at > 0 && <i>or</i>}
        <Move cursor={cursor} from={from} uci={move} mark={mark} />
        {zugzwang && path.length === 1 && <i>zugzwang</i>}
        {threats && (
          <>
            <i>threatens</i>
            <Attacks cursor={cursor} from={[...path, PASS]} attacks={threats} />
          </>
        )}
        {continues && <i>and so on</i>}
        {variations && path.length % PLIES_UNFOLDED === PLIES_UNFOLDED - 1 ? (
          <Folded summary="The play after it">{play}</Folded>
        ) : (
          play()
        )}
      </>
    );
  });
}

function Variations({ cursor, from, variations }: At & { variations: Variation[] }) {
  return (
    <ul>
      {variations.map(({ defences, continuations, dual }) => {
        // The answers follow whichever of these defences is on the board.
        const chosen =
          defences.find((it) => it === cursor.path[from.length]) ?? defences[0] ?? PASS;
        return (
          <li>
            {defences.map((uci, at) => (
              <>
                {at > 0 && "/"}
                <Move cursor={cursor} from={from} uci={uci} bare={at > 0} />
              </>
            ))}
            {dual && <i>dual:</i>}
            <Attacks cursor={cursor} from={[...from, chosen]} attacks={continuations} />
          </li>
        );
      })}
    </ul>
  );
}

const MOST_UNFOLDED_LINES = 30;

function Lines({ cursor, from, lines }: At & { lines: string[][] }) {
  const rows = (some: string[][]) =>
    some.map((moves) => (
      <div>
        <Line cursor={cursor} from={from} moves={moves} />
      </div>
    ));
  const more = lines.slice(MOST_UNFOLDED_LINES);
  return (
    <>
      {rows(lines.slice(0, MOST_UNFOLDED_LINES))}
      {more.length > 0 && <Folded summary={`${more.length} more`}>{() => rows(more)}</Folded>}
    </>
  );
}

/** All of a problem's solution: every key with its play, the tries, and the set play. */
export function ProblemPlay({
  cursor,
  solution,
}: {
  cursor: Cursor;
  solution: Schemas["Solution"];
}) {
  const { play = [], keys, lines, tries = [], set_play: setPlay, set_lines: setLines } = solution;
  const bare = lines.length > 0 ? [] : keys.filter((key) => !play.some(({ move }) => move === key));
  return (
    <div class="tree">
      {[...play, ...bare.map((move) => ({ move }))].map((key) => (
        <div class="key">
          <Attacks cursor={cursor} from={[]} attacks={[key]} mark="!" />
        </div>
      ))}
      <Lines cursor={cursor} from={[]} lines={lines} />
      {solution.truncated && <p class="note">The search ended before all the play was listed.</p>}
      {tries.length > 0 && (
        <Folded summary={`Tries (${tries.length})`}>
          {() =>
            tries.map((tried) => (
              <div class="key">
                <Attacks cursor={cursor} from={[]} attacks={[tried]} mark="?" />
                <i>but</i>
                <Move cursor={cursor} from={[tried.move]} uci={tried.refutation} mark="!" />
              </div>
            ))
          }
        </Folded>
      )}
      {(setPlay ?? setLines) && (
        <Folded summary="Set play">
          {() => (
            <>
              {setPlay && <Variations cursor={cursor} from={[PASS]} variations={setPlay} />}
              <Lines cursor={cursor} from={[PASS]} lines={setLines ?? []} />
            </>
          )}
        </Folded>
      )}
    </div>
  );
}
