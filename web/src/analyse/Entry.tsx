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
  /** The task that the text itself states. */
  statedTask?: string;
  /** What the editor would start from. */
  editorFen?: string;
  onChange: (draft: Draft) => void;
  onSubmit: () => void;
  children: ComponentChildren;
}

const TASKS = ["#2", "#3", "h#2", "h#3", "s#2", "r#2", "=2", "h=2", "s=2", "win", "draw"];

export function Entry({
  draft,
  analysedTask,
  statedTask = "",
  editorFen = "",
  onChange,
  onSubmit,
  children,
}: Props) {
  // The last problem's task must not be put to the next thing that is pasted.
  const setText = (text: string) => {
    onChange({ ...draft, text, task: draft.hasOwnTask ? draft.task : "", board: undefined });
  };
  const toggleEditor = () => {
    const fen = editorFen.split(/\s+/).slice(0, 4).join(" ");
    const board = parseFen(fen).isOk ? fen : EMPTY_FEN;
    // A board has no task in it, as a text may have.
    if (draft.board === undefined) onChange({ ...draft, board, task: draft.task || statedTask });
    else
      onChange({ ...draft, board: undefined, task: draft.hasOwnTask ? draft.task : analysedTask });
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
