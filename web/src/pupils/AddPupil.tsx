import { change } from "../api";
import { useAction } from "../asking";
import { Choice, Input, submitting, useForm } from "../ui/form";
import { Alert } from "../ui/parts";

/** With `classes`, it asks for the class too. */
export function AddPupil(props: {
  verb: string;
  classes?: string[];
  onAdded?: (name: string) => void;
}) {
  const [form, action] = [useForm(`pupil.${props.verb}`), useAction()];
  const add = async () => {
    const [added] = await change("pupil/add", form.values);
    form.set({ pupil: "" });
    if (added) props.onAdded?.(added.name);
  };
  return (
    <form class="row fields" aria-label="A new pupil" onSubmit={submitting(() => action.run(add))}>
      <Input form={form} name="pupil" label="Name" required />
      {props.classes && <Input form={form} name="class" label="Class" among={props.classes} />}
      <Choice
        form={form}
        name="rating"
        label="Level"
        of={[
          ["", "Not sure"],
          ["700", "Beginner"],
          ["1200", "Knows the basic tactics"],
          ["1700", "Club player"],
          ["2200", "Strong player"],
        ]}
      />
      <button class="primary">{props.verb}</button>
      <Alert>{action.error}</Alert>
    </form>
  );
}
