import type { ComponentChildren } from "preact";
import type { Asked } from "../asking";
import { fenOf } from "../board/chess";
import { type Branch, type Cursor, chain } from "../board/cursor";
import { Line } from "../board/Moves";
import type { Schemas } from "../types";
import { Alert, Busy, Card, Notes } from "../ui/parts";

type Game = Schemas["Game"];
type Moment = Schemas["Moment"];

const before = ({ moves }: Game, { ply, is_punished: isPunished }: Moment) =>
  moves.slice(0, ply + Number(isPunished));

export function branchesOfGame(game?: Game, moments: Moment[] = []): Branch[] {
  if (!game) return [];
  const variations = game.notes.map(({ ply, variation }) => [
    ...game.moves.slice(0, Math.max(0, ply - 1)),
    ...variation,
  ]);
  const better = moments.map((moment) => [...before(game, moment), ...moment.line]);
  return [game.moves, ...variations, ...better].flatMap(chain);
}

/** The moves, broken where the annotator has something to say. */
function Score({
  game: { moves, notes },
  moments,
  cursor,
}: {
  game: Game;
  moments: Moment[];
  cursor: Cursor;
}) {
  const marks = new Map([
    ...moments.map(({ ply, found }) => [ply, found ? "!" : "?"] as const),
    ...notes.flatMap(({ ply, mark }) => (mark ? [[ply - 1, mark] as const] : [])),
  ]);
  const remarks = notes.filter(({ mark }) => !mark);
  const breaks = [...new Set([...remarks.map(({ ply }) => ply), moves.length])];
  return breaks.map((end, at) => {
    const start = breaks[at - 1] ?? 0;
    const own = new Map([...marks].map(([ply, mark]) => [ply - start, mark]));
    return (
      <div class="line">
        <Line
          cursor={cursor}
          from={moves.slice(0, start)}
          moves={moves.slice(start, end)}
          marks={own}
          line={moves}
        />
        <ul class="points">
          {remarks
            .filter(({ ply }) => ply === end)
            .map(({ variation, text }) => (
              <li>
                <Line cursor={cursor} from={moves.slice(0, end - 1)} moves={variation} /> {text}
              </li>
            ))}
        </ul>
      </div>
    );
  });
}

interface Props {
  game: Game;
  moments: Asked<Moment[]>;
  cursor: Cursor;
  /** Further things to do. */
  children: ComponentChildren;
}

export function GameWalk({ game, moments, cursor, children }: Props) {
  const { moves, credit, result, warnings } = game;
  const { path } = cursor;
  const found = moments.value ?? [];
  const parting = path.findIndex((uci, ply) => uci !== moves[ply]);
  return (
    <>
      <section class="card" aria-label="Game">
        <h2 class="task">
          {credit || "A game"} <small>{result}</small>
        </h2>
        <Notes of={warnings} />
        <Score game={game} moments={found} cursor={cursor} />
        <p class="summary" role="status">
          {parting < 0 ? (
            found.find(({ ply }) => ply + 1 === path.length)?.text
          ) : (
            <span class="line">
              <i>Not played in the game:</i>
              <Line
                cursor={cursor}
                from={path.slice(0, parting)}
                moves={[...path.slice(parting), ...cursor.ahead]}
              />
            </span>
          )}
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
          {found.map((moment) => (
            <li class={moment.found ? "found" : "missed"}>
              <button
                class="plain"
                onClick={() => cursor.go(moves.slice(0, moment.ply + 1), moves)}
              >
                {moment.text}
              </button>
              <div class="line">
                <i>
                  {moment.found ? "The point:" : moment.is_punished ? "Its punishment:" : "Better:"}
                </i>
                <Line cursor={cursor} from={before(game, moment)} moves={moment.line} />
              </div>
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
