import { useState } from "preact/hooks";
import { change } from "../api";
import { useAction } from "../asking";
import { Link, type Params, amend, urlOf } from "../route";
import type { Schemas } from "../types";
import { Input, submitting } from "../ui/form";
import { Alert } from "../ui/parts";
import { remove } from "../ui/toast";
import { figure } from "../words";

export function Collections(props: { collections: Schemas["Collection"][]; current?: string }) {
  const { collections, current } = props;
  if (collections.length === 0) return null;
  return (
    <nav class="card list" aria-label="Collections">
      <Link href="/library" current={!current}>
        All puzzles
      </Link>
      {collections.map(({ name, puzzles }) => (
        <Link href={urlOf("/library", { collection: name })} current={name === current}>
          <span>{name}</span> <small>{figure(puzzles)}</small>
        </Link>
      ))}
    </nav>
  );
}

export function CollectionHeading({ name }: { name: string }) {
  const [values, setValues] = useState<Params>();
  const action = useAction();
  const rename = async () => {
    const [renamed] = await change("library/rename", { collection: name, to: values?.to });
    setValues(undefined);
    amend(urlOf("/library", { collection: renamed?.name }));
  };
  const discard = async () => {
    await remove({ collection: name });
    amend("/library");
  };
  return (
    <section class="card" aria-label="Collection">
      <div class="row">
        <h2 class="task grow">{name}</h2>
        <Link class="button" href={urlOf("/train", { collection: name })}>
          Solve these
        </Link>
        <button
          aria-expanded={!!values}
          onClick={() => setValues(values ? undefined : { to: name })}
        >
          Rename
        </button>
        <button onClick={() => action.run(discard)}>Remove the collection</button>
      </div>
      {values && (
        <form class="row fields" onSubmit={submitting(() => action.run(rename))}>
          <Input form={{ values, set: setValues }} name="to" label="New name" required isFirst />
          <button class="primary">Save</button>
        </form>
      )}
      <Alert>{action.error}</Alert>
    </section>
  );
}
