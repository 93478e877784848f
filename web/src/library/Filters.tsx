import { useState } from "preact/hooks";
import { Link, urlOf } from "../route";
import { Check, Choice, type Form, Input, RatingRange, ThemeChoice, asOptions } from "../ui/form";
import { KINDS, isFiltered } from "./view";

const FURTHER = ["kind", "task", "author", "men", "material", "beauty", "verdict", "duplicates"];

export function Filters({ form }: { form: Form }) {
  const { collection, order } = form.values;
  const [isOpen, setOpen] = useState(FURTHER.some((name) => form.values[name]));
  return (
    <form
      class="card"
      role="search"
      aria-label="Filters"
      onSubmit={(event) => event.preventDefault()}
    >
      <div class="row fields">
        <Input
          form={form}
          name="text"
          label="Search"
          type="search"
          placeholder="name, event or id"
        />
        <ThemeChoice form={form} />
        <RatingRange form={form} />
        <Choice
          form={form}
          name="order"
          label="Order"
          of={[
            ["", collection ? "As arranged" : "As added"],
            ["newest", "Newest first"],
            ["easiest", "Easiest first"],
            ["hardest", "Hardest first"],
            ["beauty", "Most beautiful first"],
          ]}
        />
        {isFiltered(form.values) && (
          <Link class="button" href={urlOf("/library", { collection, order })}>
            Clear the filters
          </Link>
        )}
      </div>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>More filters</summary>
        <div class="row fields">
          <Choice
            form={form}
            name="kind"
            label="Kind"
            of={[["", "Any"], ...asOptions([...KINDS.keys()])]}
          />
          <Input form={form} name="task" label="Or just this task" placeholder="#2, h#3, win" />
          <Input form={form} name="author" label="Composer or player" />
          <Input form={form} name="men" label="Most men" type="number" min={2} max={64} />
          <Input form={form} name="material" label="Material" placeholder="KRPvKR" />
          <Input form={form} name="beauty" label="Beauty from" type="number" step="any" />
          <Choice
            form={form}
            name="verdict"
            label="Soundness"
            of={[
              ["", "Any"],
              ["sound", "Sound"],
              ["faulty", "Faulty"],
            ]}
          />
          <Check form={form} name="duplicates" label="Only duplicates" />
        </div>
      </details>
    </form>
  );
}
