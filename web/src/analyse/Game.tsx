import type { ComponentChildren } from "preact";
import type { Asked } from "../asking";
import { fenOf, san, startsWith } from "../board/chess";
import { type Branch, type Cursor, chain } from "../board/cursor";
import { Line } from "../board/Moves";
import type { Schemas } from "../types";
import { Alert, Busy, Card, Notes } from "../ui/parts";

type Moment = Schemas["Moment"];

export const branchesOfMoments = (moves: string[], moments: Moment[] = []): Branch[] =>
  moments.flatMap(({ ply, line }) => chain([...moves.slice(0, ply), ...line]));

interface Props {
  game: Schemas["Game"];
  moments: Asked<Moment[]>;
  cursor: Cursor;
  /** Further things to do. */
  children: ComponentChildren;
}

export function GameWalk({ game, moments, cursor, children }: Props) {
  const { moves, credit, result, warnings } = game;
  const found = moments.value ?? [];
  const marks = new Map(found.map(({ ply, found }) => [ply, found ? "!" : "?"]));
  const isInGame = startsWith(moves, cursor.path);
  const last = isInGame ? found.find(({ ply }) => ply + 1 === cursor.path.length) : undefined;
  return (
    <>
      <section class="card" aria-label="Game">
        <h2 class="task">
          {credit || "A game"} <small>{result}</small>
        </h2>
        <Notes of={warnings} />
        <p class="summary" role="status">
          {isInGame ? last?.text : "These moves were not played in the game."}
        </p>
        <p class="line">
          <Line cursor={cursor} from={[]} moves={moves} marks={marks} />
        </p>
        <input class="fen" aria-label="The board’s FEN" readOnly value={fenOf(cursor.position)} />
        <p class="row actions">{children}</p>
      </section>
      <Card title="Tactical moments">
        {moments.isBusy && <Busy>Looking for them…</Busy>}
        <Alert>{moments.error}</Alert>
        {moments.value?.length === 0 && (
          <p>Neither side had a clear chance to mate or to win material.</p>
        )}
        <ul class="points">
          {found.map(({ ply, text, line, found }) => (
            <li class={found ? "found" : "missed"}>
              <button class="plain" onClick={() => cursor.go(moves.slice(0, ply + 1), moves)}>
                {found && (
                  <b>
                    {cursor.numberAfter(moves.slice(0, ply)) +
                      san(cursor.at(moves.slice(0, ply)), moves[ply] ?? "")}
                    !{" "}
                  </b>
                )}
                {text}
              </button>
              {!found && (
                <div class="line">
                  <i>Better:</i>
                  <Line cursor={cursor} from={moves.slice(0, ply)} moves={line} />
                </div>
              )}
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
