import { EMPTY_FEN, parseFen } from "chessops/fen";
import type { ComponentChildren } from "preact";
import { Input, submitting } from "../ui/form";

/** What has been typed or set up, and not yet analysed. */
export interface Draft {
  /** The address of the subject that was on the page. */
  over: string;
  text: string;
  task: string;
  /** The editor's position, while it is open. */
  board?: string;
  /** Whether the task has been typed since. */
  hasOwnTask?: boolean;
}

interface Props {
  draft: Draft;
  analysedTask: string;
  /** What the editor would start from. */
  editorFen?: string;
  onChange: (draft: Draft) => void;
  onSubmit: () => void;
  children: ComponentChildren;
}

const TASKS = ["#2", "#3", "h#2", "h#3", "s#2", "win", "draw"];

export function Entry({
  draft,
  analysedTask,
  editorFen = "",
  onChange,
  onSubmit,
  children,
}: Props) {
  // The last problem's task must not be put to the next thing that is pasted.
  const setText = (text: string) => {
    const isLeftOver = !draft.hasOwnTask && draft.task === analysedTask;
    onChange({ ...draft, text, task: isLeftOver ? "" : draft.task, board: undefined });
  };
  const toggleEditor = () => {
    const fen = editorFen.split(/\s+/).slice(0, 4).join(" ");
    const board = parseFen(fen).isOk ? fen : EMPTY_FEN;
    onChange({ ...draft, board: draft.board === undefined ? board : undefined });
  };
  const taskForm = {
    values: { task: draft.task },
    set: ({ task = "" }) => onChange({ ...draft, task, hasOwnTask: true }),
  };
  return (
    <form class="card entry" aria-label="What to analyse" onSubmit={submitting(onSubmit)}>
      <textarea
        aria-label="FEN or PGN"
        placeholder="Paste a FEN, a PGN, or a problem in Popeye’s notation"
        rows={2}
        spellcheck={false}
        value={draft.text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) =>
          event.key === "Enter" && !event.shiftKey && submitting(onSubmit)(event)
        }
      />
      <div class="row fields">
        <button class="primary">Analyse</button>
        <Input
          form={taskForm}
          name="task"
          label="Task, for a problem"
          placeholder="#3, h#2, win"
          among={TASKS}
        />
        <button type="button" aria-pressed={draft.board !== undefined} onClick={toggleEditor}>
          Set up the board
        </button>
      </div>
      {children}
    </form>
  );
}
