import { useState } from "preact/hooks";
import { change, fetchDocument, save } from "../api";
import { useAction, useLibrary } from "../asking";
import { Jobs } from "../jobs/Jobs";
import { Link, type Params, amend, go, urlOf, useParams } from "../route";
import { SheetDialog } from "../sheet/SheetDialog";
import { recall } from "../stored";
import type { Pupil } from "../types";
import { Input, submitting } from "../ui/form";
import { Alert } from "../ui/parts";
import { remove } from "../ui/toast";
import { counted } from "../words";
import { Games } from "./Games";
import { Progress } from "./Progress";
import { Review } from "./Review";
import { Sheets } from "./Sheets";

export function PupilPage({
  pupil,
  pupils,
  classes,
}: {
  pupil: Pupil;
  pupils: Pupil[];
  classes: string[];
}) {
  const { name } = pupil;
  const { sheet } = useParams();
  const showSheet = (sheet?: string | number) => amend(urlOf("/pupils", { pupil: name, sheet }));
  const review = useLibrary("pupil/review", { pupil: name }).value?.[0];
  const own = review?.own?.puzzles ? review.own : undefined;
  const [values, setValues] = useState<Params>();
  const form = {
    values: values ?? {},
    set: (changes: Params) => setValues({ ...values, ...changes }),
  };
  const action = useAction();
  const edit = async () => {
    const [edited] = await change("pupil/edit", {
      ...values,
      pupil: name,
      class: [values?.class?.trim() ?? ""],
    });
    setValues(undefined);
    amend(urlOf("/pupils", { pupil: edited?.name }));
  };
  const download = async () => {
    const pdf = recall<Params>("form.sheet", {}).paper ?? "a4";
    save(
      (await fetchDocument("pupil/review", { pupil: name, pdf })).content,
      `Review, ${name}.pdf`,
    );
  };
  const discard = async () => {
    await remove({ pupil: name });
    go("/pupils");
  };
  return (
    <div class="stack">
      <section class="card" aria-label="Pupil">
        <h2 class="task">
          {name} <small>{pupil.class}</small>
        </h2>
        <p class="row actions">
          <Link class="button primary" href={urlOf("/train", { pupil: name })}>
            Train
          </Link>
          {own && (
            <Link class="button" href={urlOf("/train", { pupil: name, collection: own.name })}>
              Solve {counted(own.puzzles, "own moment")}
            </Link>
          )}
          <button onClick={() => showSheet("next")}>Next sheet</button>
          {own && <button onClick={() => showSheet("own")}>Sheet of own moments</button>}
          {review && <button onClick={() => action.run(download)}>The review as PDF</button>}
          <button
            aria-expanded={!!values}
            onClick={() => setValues(values ? undefined : { rename: name, class: pupil.class })}
          >
            Edit
          </button>
          <button onClick={() => action.run(discard)}>Remove the pupil</button>
          <Link class="button" href="/pupils">
            All pupils
          </Link>
        </p>
        {values && (
          <form class="row fields" onSubmit={submitting(() => action.run(edit))}>
            <Input form={form} name="rename" label="Name" required isFirst />
            <Input form={form} name="class" label="Class" among={classes} />
            <Input
              form={form}
              name="rating"
              label="First rating"
              type="number"
              min={100}
              max={3500}
            />
            <button class="primary">Save</button>
          </form>
        )}
        <Alert>{action.error}</Alert>
      </section>
      <div class="halves">
        <div class="stack">
          {review ? (
            <Review review={review} />
          ) : (
            <p class="card">None of {name}’s games has been reviewed yet.</p>
          )}
        </div>
        <div class="stack">
          <Progress pupil={pupil} />
          <div class="stack actions">
            <Sheets pupil={pupil} onPrint={showSheet} />
            <Games pupils={pupils} only={name} />
            <Jobs kinds={["review"]} />
          </div>
        </div>
      </div>
      {sheet === "next" && (
        <SheetDialog
          kind="next"
          title={`The next sheet for ${name}`}
          source={{ pupil: name }}
          onClose={() => showSheet()}
        />
      )}
      {sheet === "own" && own && (
        <SheetDialog
          kind="selection"
          title={`Moments from the games of ${name}`}
          source={{ collection: own.name }}
          onClose={() => showSheet()}
        />
      )}
      {Number(sheet) > 0 && (
        <SheetDialog
          kind="again"
          title={`Sheet ${sheet} of ${name}`}
          source={{ pupil: name, again: sheet }}
          onClose={() => showSheet()}
        />
      )}
    </div>
  );
}
