import { useThemeTitle } from "../info";
import { Link, urlOf } from "../route";
import type { Pupil } from "../types";
import { Card } from "../ui/parts";
import { counted } from "../words";

/** A theme's bar reaches the edge at this distance from the overall rating. */
const REACH = 300;

function Course({ days }: { days: Pupil["history"] }) {
  const ratings = days.map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings) - 20, Math.max(...ratings) + 20];
  const points = ratings.map(
    (it, at) => `${(100 * at) / (days.length - 1)},${(20 * (high - it)) / (high - low)}`,
  );
  const [first, last] = [days[0], days.at(-1)].map((day) => `${day?.rating} on ${day?.date}`);
  return (
    <figure class="course">
      <svg viewBox="0 0 100 20" preserveAspectRatio="none" aria-hidden>
        <polyline points={points.join(" ")} />
      </svg>
      <figcaption class="row spread note">
        <span>{first}</span>
        <span>{last}</span>
      </figcaption>
    </figure>
  );
}

/** The rating, and each theme against it, the weakest first. */
export function Progress({ pupil }: { pupil: Pupil }) {
  const { name, rating, themes, history, to_repeat: toRepeat } = pupil;
  const titleOf = useThemeTitle();
  return (
    <Card title="Progress">
      {rating.attempts === 0 ? (
        <p>
          {name} starts at {rating.value}. The themes appear here as they are tried.
        </p>
      ) : (
        <p>
          {name} is rated <strong>{rating.value}</strong>, give or take {rating.sd}, and has solved{" "}
          {rating.solved} of {counted(rating.attempts, "puzzle")} at the first try.
          {toRepeat > 0 && ` ${toRepeat} will come again.`}
        </p>
      )}
      {history.length > 1 && <Course days={history} />}
      {themes.length > 0 && (
        <>
          <ul class="skills" aria-label="By theme">
            {themes.map(({ theme, value, solved, attempts, is_weakness: isWeak }) => {
              const reach = 50 * Math.max(-1, Math.min(1, (value - rating.value) / REACH));
              return (
                <li>
                  <Link href={urlOf("/train", { pupil: name, theme })}>
                    <span>
                      {titleOf(theme)} {isWeak && <b class="badge bad">weak</b>}
                    </span>
                    <svg
                      viewBox="0 0 100 10"
                      preserveAspectRatio="none"
                      role="img"
                      aria-label={reach < 0 ? "below" : "not below"}
                    >
                      <rect
                        class={reach < 0 ? "below" : "above"}
                        x={50 + Math.min(0, reach)}
                        width={Math.abs(reach)}
                        height={10}
                      />
                      <path d="M50 0v10" />
                    </svg>
                    <small>
                      <b>{value}</b> · {solved} of {attempts}
                    </small>
                  </Link>
                </li>
              );
            })}
          </ul>
          <p class="note">
            Green themes go better than the rest, and red ones worse. That may be luck, unless one
            is marked weak. Choose a theme to train it.
          </p>
        </>
      )}
    </Card>
  );
}
