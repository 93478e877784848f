import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { info } from "../info";
import type { Params } from "../route";
import { useStored } from "../stored";

/** Some fields' values, by their names in a query. */
export interface Form {
  values: Params;
  set: (changes: Params) => void;
}

/** A form that is as it was left. */
export function useForm(key: string, initial: Params = {}): Form {
  const [values, setValues] = useStored(`form.${key}`, initial);
  return { values, set: (changes) => setValues({ ...values, ...changes }) };
}

export const submitting =
  (handle: () => void) =>
  (event: Event): void => {
    event.preventDefault();
    handle();
  };

interface FieldProps {
  form: Form;
  name: string;
  label: string;
}

function Field({
  label,
  children,
}: {
  label: string;
  children: (id: string) => ComponentChildren;
}) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

interface InputProps extends FieldProps {
  type?: "text" | "number" | "search";
  placeholder?: string;
  required?: boolean;
  min?: number;
  max?: number;
  step?: number | "any";
  /** Whether it takes the focus when it appears. */
  isFirst?: boolean;
  /** Values to suggest. */
  among?: string[];
}

export function Input({ form, name, label, among, isFirst, ...rest }: InputProps) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => void (isFirst && input.current?.focus()), []);
  return (
    <Field label={label}>
      {(id) => (
        <>
          <input
            {...(rest as JSX.InputHTMLAttributes<HTMLInputElement>)}
            id={id}
            ref={input}
            list={among && `${id}-among`}
            autocomplete="off"
            value={form.values[name] ?? ""}
            onInput={(event) => form.set({ [name]: event.currentTarget.value })}
          />
          {among && (
            <datalist id={`${id}-among`}>
              {among.map((value) => (
                <option value={value} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

export function TextArea({ form, name, label, ...rest }: FieldProps & { placeholder?: string }) {
  return (
    <Field label={label}>
      {(id) => (
        <textarea
          {...rest}
          id={id}
          rows={3}
          spellcheck={false}
          value={form.values[name] ?? ""}
          onInput={(event) => form.set({ [name]: event.currentTarget.value })}
        />
      )}
    </Field>
  );
}

export type Options = [value: string, words: string][];

export const asOptions = (values: string[]): Options => values.map((it) => [it, it]);

/** The first of `of` is the default. */
export function Choice(props: FieldProps & { of: Options; groups?: [string, Options][] }) {
  const { form, name, label, of, groups = [] } = props;
  const chosen = form.values[name] ?? of[0]?.[0];
  // What was chosen once may be gone from the library, and must not look like the default.
  const isListed = [...of, ...groups.flatMap(([, options]) => options)].some(
    ([value]) => value === chosen,
  );
  const listed = (options: Options) =>
    options.map(([value, words]) => (
      <option key={value} value={value} selected={value === chosen}>
        {words}
      </option>
    ));
  return (
    <Field label={label}>
      {(id) => (
        <select id={id} onChange={(event) => form.set({ [name]: event.currentTarget.value })}>
          {listed(isListed || !chosen ? of : [...of, [chosen, chosen]])}
          {groups.map(([heading, options]) => (
            <optgroup label={heading}>{listed(options)}</optgroup>
          ))}
        </select>
      )}
    </Field>
  );
}

export function ThemeChoice({ form }: { form: Form }) {
  const { theme_groups: headings = [], themes = [] } = info.use() ?? {};
  const sorted = themes.toSorted((a, b) => a.title.localeCompare(b.title));
  const groups = headings.map((heading): [string, Options] => [
    heading,
    sorted.filter(({ group }) => group === heading).map(({ tag, title }) => [tag, title]),
  ]);
  return <Choice form={form} name="theme" label="Theme" of={[["", "Any"]]} groups={groups} />;
}

export const RatingRange = ({ form }: { form: Form }) => (
  <>
    <Input form={form} name="low" label="Rating from" type="number" />
    <Input form={form} name="high" label="Rating to" type="number" />
  </>
);

export function Check({ form, name, label }: FieldProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={!!form.values[name]}
        onChange={(event) => form.set({ [name]: event.currentTarget.checked ? "true" : "" })}
      />
      {label}
    </label>
  );
}

/** Two fields as one of the API's ranges. */
export const range = (low = "", high = ""): string => (low || high) && `${low}..${high}`;
