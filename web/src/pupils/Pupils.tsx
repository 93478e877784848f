import { useLibrary } from "../asking";
import { useThemeTitle } from "../info";
import { Jobs } from "../jobs/Jobs";
import { Bin } from "../library/Bin";
import { Link, amend, urlOf, useParams } from "../route";
import { SheetDialog } from "../sheet/SheetDialog";
import type { Pupil } from "../types";
import { Alert, Card } from "../ui/parts";
import { counted } from "../words";
import { AddPupil } from "./AddPupil";
import { Games } from "./Games";
import { PupilPage } from "./PupilPage";

function Summary({ pupil }: { pupil: Pupil }) {
  const { name, rating, themes, review, sheets, history } = pupil;
  const titleOf = useThemeTitle();
  const workOn = new Set([
    ...themes.filter((it) => it.is_weakness).map((it) => it.theme),
    ...(review?.work_on ?? []),
  ]);
  const unmarked = sheets.filter(({ marked }) => marked === 0).length;
  return (
    <Link class="entry" href={urlOf("/pupils", { pupil: name })}>
      <b class="title">{name}</b>
      <span class="facts">
        {rating.attempts > 0 ? (
          <span>
            Rated <b>{rating.value}</b> ± {rating.sd}, {rating.solved} of {rating.attempts} solved,
            last on {history.at(-1)?.date}
          </span>
        ) : (
          <span>No puzzles yet, and starts at {rating.value}</span>
        )}
        {review && <span>{counted(review.games, "game")} reviewed</span>}
        {workOn.size > 0 && <span>To work on: {[...workOn].map(titleOf).join(", ")}</span>}
        {unmarked > 0 && <b class="badge">{counted(unmarked, "sheet")} to mark</b>}
      </span>
    </Link>
  );
}

export function Pupils() {
  const params = useParams();
  const asked = useLibrary("pupil/list", {});
  const pupils = asked.value ?? [];
  const classes = [...new Set(pupils.map((pupil) => pupil.class))];
  const names = classes.flatMap((name) => name ?? []);
  const pupil = pupils.find(({ name }) => name === params.pupil);
  if (pupil) return <PupilPage key={pupil.name} pupil={pupil} pupils={pupils} classes={names} />;
  if (!asked.value) return <Alert>{asked.error}</Alert>;
  return (
    <div class="halves">
      <div class="stack">
        {params.pupil && <p class="card">No pupil is called “{params.pupil}”.</p>}
        {classes.map((name) => (
          <Card title={name ?? (classes.length > 1 ? "In no class" : "Your pupils")} class="roll">
            {pupils
              .filter((pupil) => pupil.class === name)
              .map((pupil) => (
                <Summary pupil={pupil} />
              ))}
            {name && (
              <button onClick={() => amend(urlOf("/pupils", { class: name }))}>
                Next sheets for the class
              </button>
            )}
          </Card>
        ))}
        <Card title="Add a pupil">
          <AddPupil verb="Add" classes={names} />
        </Card>
        <Bin />
      </div>
      <div class="stack">
        <Games pupils={pupils} />
        <Jobs kinds={["review"]} />
      </div>
      {params.class && (
        <SheetDialog
          kind="next"
          title={`Next sheets for ${params.class}`}
          source={{ class: params.class }}
          onClose={() => amend("/pupils")}
        />
      )}
    </div>
  );
}
