import type { ComponentChildren } from "preact";

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** A list to choose from, as values with their words. */
export function Choice({
  label,
  name,
  of,
}: {
  label: string;
  name: string;
  of: [string, string][];
}) {
  return (
    <Field label={label}>
      <select name={name} aria-label={label}>
        {of.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Check({ label, name }: { label: string; name: string }) {
  return (
    <label class="check">
      <input type="checkbox" name={name} value="true" /> {label}
    </label>
  );
}

export const valuesOf = (form: HTMLFormElement | null): Record<string, string | undefined> =>
  Object.fromEntries(new FormData(form ?? undefined) as Iterable<[string, string]>);
