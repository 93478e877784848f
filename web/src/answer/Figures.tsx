import { Move, Point } from "../board/Moves";
import { useThemeTitle } from "../info";
import type { Presentation } from "../types";
import { Card } from "../ui/parts";
import { beautyFigure } from "../words";
import { Points, type Shown } from "./Solution";

/** Four ratings in five lie within so many deviations of the estimate. */
const REACH_OF_80 = 1.2816;
const [LOWEST, HIGHEST] = [400, 3000];
const onScale = (rating: number) =>
  Math.min(100, Math.max(0, (100 * (rating - LOWEST)) / (HIGHEST - LOWEST)));

const pointsOf = ({ cursor }: Shown, points: Presentation["content"]) =>
  points.map(({ text, line }) => {
    const before = Math.max(0, line.length - 1);
    return (
      <Point cursor={cursor} from={line.slice(0, before)} moves={line.slice(before)}>
        {text}
      </Point>
    );
  });

export function Content(shown: Shown) {
  const { content, defences, blemishes } = shown.puzzle;
  if (content.length + defences.length + blemishes.length === 0) return null;
  return (
    <Card title="Content">
      <Points of={pointsOf(shown, content)} />
      <Points title="Flaws" of={pointsOf(shown, blemishes)} />
      {defences.length > 0 && (
        <details>
          <summary>Why each defence defends, and why it fails</summary>
          <Points of={pointsOf(shown, defences)} />
        </details>
      )}
    </Card>
  );
}

export function Merit({ puzzle }: Shown) {
  const { merit, stipulation } = puzzle.record;
  if (!merit) return null;
  return (
    <Card title="Merit">
      {merit.percentile != null && (
        <p>
          It ranks above <strong>{merit.percentile}%</strong> of published {stipulation}.
        </p>
      )}
      <Points
        of={puzzle.verdict.map((reason) => (
          <li>{reason}</li>
        ))}
      />
      <p class="note">
        A model’s guess at a judge’s view, which knows nothing of originality.
        {merit.unvalidated && " It was tested only on mates in two and three."}
      </p>
    </Card>
  );
}

export function Difficulty(shown: Shown) {
  const { puzzle, cursor } = shown;
  const { rating, themes = [], moves = [], solvability, stipulation } = puzzle.record;
  const titleOf = useThemeTitle();
  if (!rating) return null;
  const [low = 0, high = 0] = [-1, 1].map((sign) =>
    Math.round(rating.value + sign * REACH_OF_80 * (rating.sd ?? 0)),
  );
  const isLichess = rating.scale === "lichess-puzzle";
  const held = puzzle.rating?.value === rating.value ? undefined : puzzle.rating;
  return (
    <Card title="Difficulty">
      <Points of={pointsOf(shown, puzzle.why_hard)} />
      <p>
        Keymove rates it <strong>{rating.value}</strong>
        {rating.sd && `: between ${low} and ${high}, four times in five`}.
        {held && ` The library goes by ${held.value}, which is ${held.basis}.`}
      </p>
      {rating.moves.length > 1 && (
        <div class="bars">
          {rating.moves.map(({ move, rating: value }, at) => (
            <>
              <Move cursor={cursor} from={moves.slice(0, 2 * at)} uci={move} />
              <span
                class={`bar ${at === rating.hardest ? "top" : ""}`}
                style={{ width: `${onScale(value)}%` }}
              />
              <span>{value}</span>
              <small class="faint">{at === rating.hardest && "hardest"}</small>
            </>
          ))}
        </div>
      )}
      {stipulation && solvability?.class && (
        <p>
          For a problem of its length it is {solvability.class.replace("-", " ")}: its solvability
          of {solvability.score.toFixed(1)} is above that of{" "}
          {Math.round(solvability.percentile ?? 0)}% of others.
        </p>
      )}
      {!(rating.extrapolated && stipulation) && (
        <p class="row">
          {themes.map((theme) => (
            <span class="chip">{titleOf(theme)}</span>
          ))}
        </p>
      )}
      <p class="note">
        On {isLichess ? "Lichess’s puzzle scale, not FIDE’s" : `the scale “${rating.scale}”`}.
        {rating.extrapolated &&
          " Take it as a guess: Keymove learnt from games, and this is unlike their puzzles."}
      </p>
    </Card>
  );
}

export function Beauty({ puzzle }: Shown) {
  const { beauty } = puzzle.record;
  const titleOf = useThemeTitle();
  if (!beauty) return null;
  const terms = Object.entries({ ...beauty.principles, ...beauty.themes });
  const largest = Math.max(1, ...terms.map(([, value]) => Math.abs(value)));
  const ranks = Object.entries(beauty.percentiles ?? {}).map(
    ([among, share]) => `${Math.round(share)}% of those in ${among}`,
  );
  return (
    <Card title="Beauty">
      <p>
        It scores <strong>{beautyFigure(beauty.score)}</strong>
        {ranks.length > 0 && `: among mates in ${beauty.length}, above ${ranks.join(" and ")}`}.
        {beauty.partial && " The line does not mate, so the score lacks some terms."}
        {beauty.unvalidated && " The score was made for directmates, and is untested here."}
      </p>
      <details>
        <summary>Its terms</summary>
        <div class="bars">
          {terms.map(([name, value]) => (
            <>
              <span>{titleOf(name)}</span>
              <span
                class={`bar ${value < 0 ? "minus" : name in beauty.themes ? "top" : ""}`}
                style={{ width: `${(100 * Math.abs(value)) / largest}%` }}
              />
              <span>{beautyFigure(value)}</span>
              <span />
            </>
          ))}
        </div>
      </details>
    </Card>
  );
}

/** The input's own tags or columns. */
export function Fields({ puzzle }: Shown) {
  const fields = Object.entries(puzzle.record.meta ?? {}).filter(([, value]) =>
    /[^?.\s*-]/.test(value),
  );
  if (fields.length === 0) return null;
  return (
    <details class="card">
      <summary>What its source says</summary>
      <dl>
        {fields.map(([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </>
        ))}
      </dl>
    </details>
  );
}
