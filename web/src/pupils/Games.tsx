import { ask, change, pasted, upload } from "../api";
import { useAction } from "../asking";
import type { Params } from "../route";
import { useStored } from "../stored";
import type { Pupil, Schemas } from "../types";
import { Check, Choice, Input, type Options, TextArea, submitting, useForm } from "../ui/form";
import { Alert, Busy, Card, FileDrop } from "../ui/parts";
import { counted } from "../words";

/** Files that are on the server, and wait for the coach to say whose games they are. */
interface Batch {
  upload: string;
  players: Schemas["Entrant"][];
  /** For each player's name, the pupil's. */
  who: Params;
}

const MOST_SHOWN = 12;

/** Those who are pupils already. Failing that, whoever plays in far more games than an opponent would. */
function guess(players: Schemas["Entrant"][], only?: string): Params {
  const most = Math.max(...players.map(({ games }) => games));
  const regulars = players.filter(({ games }) => games > 2 && games > most / 4);
  const known = players.filter(({ pupil }) => pupil && (!only || pupil === only));
  if (known.length > 0) return Object.fromEntries(known.map(({ name, pupil }) => [name, pupil]));
  const chosen = only ? players.filter(({ games }) => games === most) : regulars;
  return Object.fromEntries(
    only && chosen.length > 1 ? [] : chosen.map(({ name }) => [name, only ?? name]),
  );
}

/** With `only`, the games are taken to be that pupil's. */
export function Games({ pupils, only }: { pupils: Pupil[]; only?: string }) {
  const [batch, setBatch] = useStored<Batch | undefined>(`games.${only ?? ""}`, undefined);
  const [form, action] = [useForm("games"), useAction()];
  const take = async (files: File[]) => {
    const numbers = [batch?.upload, await upload(files)].filter(Boolean).join();
    const players = await ask("job/players", { upload: numbers });
    if (players.length === 0)
      throw new Error(
        "No game with the players’ names was found. Games are read as PGN, with the tags White and Black.",
      );
    setBatch({ upload: numbers, players, who: { ...guess(players, only), ...batch?.who } });
  };
  const takeText = async () => {
    await take([pasted(form.values.text ?? "")]);
    form.set({ text: "" });
  };
  const chosen = Object.entries(batch?.who ?? {}).flatMap(([player, pupil]) =>
    pupil ? [{ player, pupil }] : [],
  );
  const review = async () => {
    const [player, pupil] = [chosen.map((it) => it.player), chosen.map((it) => it.pupil)];
    await change("job/review", {
      upload: batch?.upload,
      player,
      pupil,
      class: form.values.class,
      afresh: form.values.afresh,
    });
    form.set({ afresh: "" });
    setBatch(undefined);
  };
  const isPupil = (name: string) => pupils.some((it) => it.name === name);
  const choices = (players: Schemas["Entrant"][]) =>
    batch &&
    players.map(({ name, games }) => {
      const of: Options = [
        ["", "Not reviewed"],
        ...pupils.map((it): Options[0] => [it.name, it.name]),
      ];
      if (!isPupil(name)) of.push([name, "A new pupil"]);
      const who = {
        values: { it: new Map(Object.entries(batch.who)).get(name) },
        set: ({ it }: Params) => setBatch({ ...batch, who: { ...batch.who, [name]: it } }),
      };
      return (
        <Choice
          key={name}
          form={who}
          name="it"
          label={`${name}, ${counted(games, "game")}`}
          of={of}
        />
      );
    });
  const guessed = guess(batch?.players ?? [], only);
  const shown = Math.max(
    MOST_SHOWN,
    (batch?.players.findLastIndex(({ name }) => guessed[name]) ?? 0) + 1,
  );
  const others = batch?.players.slice(shown) ?? [];
  return (
    <Card title="Review games">
      <div class="stack">
        <FileDrop
          label="Choose or drop games"
          hint="PGN files, from any site or program. Each player gets a review, and what they missed or allowed as puzzles."
          onFiles={(files) => action.run(() => take(files))}
        />
        <details open={!!form.values.text}>
          <summary>Or paste them</summary>
          <TextArea form={form} name="text" label="Games as PGN" />
          <button onClick={() => action.run(takeText)}>Read the text</button>
        </details>
        {batch && (
          <form
            class="stack"
            aria-label="Whose games"
            onSubmit={submitting(() => action.run(review))}
          >
            <h3>Who is who?</h3>
            <div class="row fields">{choices(batch.players.slice(0, shown))}</div>
            {others.length > 0 && (
              <details>
                <summary>{counted(others.length, "more player")}</summary>
                <div class="row fields">{choices(others)}</div>
              </details>
            )}
            <div class="row fields">
              {chosen.some(({ pupil }) => !isPupil(pupil)) && (
                <Input form={form} name="class" label="Class of the new pupils" />
              )}
              {pupils.some(
                ({ name, review }) => review && chosen.some(({ pupil }) => pupil === name),
              ) && (
                <Check
                  form={form}
                  name="afresh"
                  label="Start afresh, without the games that were reviewed before"
                />
              )}
              <button class="primary" disabled={chosen.length === 0}>
                Review {counted(new Set(chosen.map((it) => it.pupil)).size, "pupil")}
              </button>
              <button type="button" onClick={() => setBatch(undefined)}>
                Not now
              </button>
            </div>
          </form>
        )}
        {action.isBusy && <Busy>Reading…</Busy>}
        <Alert>{action.error}</Alert>
      </div>
    </Card>
  );
}
