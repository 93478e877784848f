import { useState } from "preact/hooks";
import { download, messageOf } from "../api";
import { Check, Choice, Field, valuesOf } from "../form";
import { type Puzzle, sentence } from "../report";

const EXTENSIONS: Record<string, string> = { lichess: "csv", text: "txt" };

export function Export({ puzzles, all }: { puzzles: Puzzle[]; all: number }) {
  const [message, setMessage] = useState("");
  const save = (command: string, name: string) => async (event: SubmitEvent) => {
    event.preventDefault();
    const query = valuesOf(event.target as HTMLFormElement);
    const format = query.format ?? "";
    setMessage("Writing…");
    const said = await download(
      command,
      query,
      puzzles,
      `${name}.${EXTENSIONS[format] ?? format}`,
    ).catch(messageOf);
    setMessage(said && sentence(said));
  };
  const formats: [string, string][] = [
    ["csv", "CSV"],
    ["pgn", "PGN"],
    ["epd", "EPD"],
    ["jsonl", "JSON Lines"],
    ["text", "Text"],
  ];
  if (puzzles.every(({ setup }) => setup)) formats.push(["lichess", "Lichess’s CSV"]);
  const isEmpty = puzzles.length === 0;
  return (
    <div class="export">
      <form class="row fields" onSubmit={save("convert", "puzzles")}>
        <Choice
          label={`${puzzles.length.toLocaleString("en")} of ${all.toLocaleString("en")} as`}
          name="format"
          of={formats}
        />
        <button disabled={isEmpty}>Export</button>
      </form>
      <form class="row fields" onSubmit={save("sheet", "worksheet")}>
        <Field label="Worksheet’s title">
          <input name="title" placeholder="Chess puzzles" />
        </Field>
        <Field label="Puzzles">
          <input name="count" type="number" min={1} max={1200} placeholder="all" />
        </Field>
        <Choice
          label="Level"
          name="level"
          of={[
            ["", "Any"],
            ["easy", "Easy"],
            ["medium", "Medium"],
            ["hard", "Hard"],
          ]}
        />
        <Choice
          label="To a page"
          name="per-page"
          of={[
            ["6", "6"],
            ["4", "4"],
            ["12", "12"],
          ]}
        />
        <Choice
          label="Paper"
          name="paper"
          of={[
            ["a4", "A4"],
            ["letter", "Letter"],
          ]}
        />
        <Choice
          label="File"
          name="format"
          of={[
            ["pdf", "PDF"],
            ["html", "HTML"],
          ]}
        />
        <Check label="Hide ratings" name="hide-ratings" />
        <button class="primary" disabled={isEmpty}>
          Make the worksheet
        </button>
      </form>
      <p class="faint" aria-live="polite">
        {message}
      </p>
    </div>
  );
}
