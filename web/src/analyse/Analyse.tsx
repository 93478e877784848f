import type { DrawShape } from "@lichess-org/chessground/draw";
import { INITIAL_FEN, makeFen } from "chessops/fen";
import { opposite } from "chessops/util";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Query, first, messageOf } from "../api";
import { Board, MoveField, arrow } from "../Board";
import { after, positionOf } from "../chess";
import { type Puzzle, errorOf, isPuzzle, sentence, viewerOf } from "../report";
import { Link, urlOf } from "../route";
import { Editor } from "./Editor";
import { Findings } from "./Findings";

const EXAMPLES = {
  "The Evergreen Game":
    "?fen=1r2k1r1/pbppRp1p/1bn2P2/8/Q7/B1PB1q2/P4PPP/3R2K1 b - - 0 20&moves=Nxe7 Qxd7%2B Kxd7 Bf5%2B Ke8 Bd7%2B Kf8 Bxe7%23",
  "Loyd’s Organ Pipes": "?fen=2brrb2/8/p7/7Q/1p1kpPp1/1P1pN1K1/3P4/8 w - -&stipulation=%232",
  "Réti’s study": "?fen=7K/8/k1P5/7p/8/8/8/8 w - -&stipulation=%3D",
  "Morphy’s problem": "?fen=kbK5/pp6/1P6/8/8/8/8/R7 w - -&stipulation=%232",
};

/** Along the main line, the solver's next move in green, and at the start the tempting ones in red. */
function shapesAt(puzzle: Puzzle | undefined, path: string[]): DrawShape[] {
  if (!puzzle || !path.every((uci, ply) => uci === puzzle.moves[ply])) return [];
  const tempting = (puzzle.explanation ?? []).filter((it) => it.refutation).map((it) => it.move);
  const tries = (puzzle.stipulation ? (puzzle.solution?.tries ?? []) : [])
    .map(({ move }) => move)
    .slice(0, 3);
  const wrong = path.length > 0 ? [] : [...tempting, ...tries];
  const next = puzzle.moves[path.length];
  const shapes = wrong.flatMap((uci) => (uci ? [arrow(uci, "paleRed")] : []));
  return next && path.length % 2 === 0 ? [...shapes, arrow(next, "green")] : shapes;
}

export function Analyse() {
  const given = Object.fromEntries(new URLSearchParams(location.search));
  const [text, setText] = useState(given.fen ?? "");
  const [task, setTask] = useState(given.stipulation ?? "");
  const [puzzle, setPuzzle] = useState<Puzzle>();
  const [path, setPath] = useState<string[]>([]);
  const [state, setState] = useState<{ busy?: true; error?: string }>({});
  const [isFlipped, setFlipped] = useState(false);
  const [isEditing, setEditing] = useState(false);
  const request = useRef<AbortController>();

  async function analyse(body: string, query: Query, isNewVisit = true) {
    request.current?.abort();
    const { signal } = (request.current = new AbortController());
    setState({ busy: true });
    try {
      const { report, notes } = await first("analyze", { ...query, top: 1 }, body, signal);
      if (!report)
        return setState({ error: `${sentence(notes.join("; "))} Collection mines whole games.` });
      if (!isPuzzle(report)) return setState({ error: errorOf(report) });
      setPuzzle(report);
      setPath([]);
      setState({});
      setEditing(false);
      if (isNewVisit) history.pushState(null, "", urlOf(report));
    } catch (error) {
      if (!signal.aborted) setState({ error: sentence(messageOf(error)) });
    }
  }

  useEffect(() => {
    const { fen, moves, stipulation } = given;
    if (fen) void analyse(fen, { moves, stipulation, "first-move": given["first-move"] }, false);
    return () => request.current?.abort();
  }, []);

  const start = positionOf(puzzle?.fen ?? INITIAL_FEN);
  const position = start && after(start, ...path);
  const fen = position ? makeFen(position.toSetup()) : INITIAL_FEN;
  const line = puzzle?.moves ?? [];
  const isOnLine = path.every((uci, ply) => uci === line[ply]);
  const steps: [key: string, sign: string, name: string, to: string[]][] = [
    ["Home", "«", "Start", []],
    ["ArrowLeft", "‹", "Back", path.slice(0, -1)],
    ["ArrowRight", "›", "Forward", isOnLine ? line.slice(0, path.length + 1) : path],
    ["End", "»", "End", line],
  ];
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isTyping = (event.target as Element).matches("input, textarea, select");
      if (isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
      const step = steps.find(([key]) => key === event.key);
      if (event.key === "f") setFlipped(!isFlipped);
      if (!step) return;
      event.preventDefault();
      setPath(step[3]);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const viewer = puzzle ? viewerOf(puzzle) : "white";
  const onMove = (uci: string) => setPath([...path, uci]);
  const submit = (event: Event) => {
    event.preventDefault();
    void analyse(text.trim() ? text : fen, { stipulation: task.trim() });
  };
  const analyseHere = () => {
    setText(fen);
    setTask("");
    void analyse(fen, {});
  };
  return (
    <main class="study">
      <section class="stage" aria-label="Board">
        {isEditing || !position ? (
          <Editor fen={puzzle && !position ? puzzle.fen : fen} onChange={setText} />
        ) : (
          <>
            <Board
              position={position}
              orientation={isFlipped ? opposite(viewer) : viewer}
              lastMove={path.at(-1) ?? puzzle?.setup?.move}
              shapes={shapesAt(puzzle, path)}
              onMove={onMove}
            />
            <div class="row controls">
              {steps.map(([, sign, name, to]) => (
                <button class="step" aria-label={name} title={name} onClick={() => setPath(to)}>
                  {sign}
                </button>
              ))}
              <button onClick={() => setFlipped(!isFlipped)}>Flip</button>
              <MoveField position={position} onMove={onMove} />
              {path.length > 0 && <button onClick={analyseHere}>Analyse from here</button>}
            </div>
          </>
        )}
      </section>
      <div class="side">
        <form class="card entry" onSubmit={submit}>
          <textarea
            aria-label="FEN or PGN"
            placeholder="Paste a FEN, a PGN, or a problem in Popeye’s notation"
            rows={2}
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && submit(event)}
          />
          <div class="row">
            <button class="primary">Analyse</button>
            <input
              class="task"
              aria-label="Stipulation"
              placeholder="#3, h#2, +, ="
              value={task}
              onInput={(event) => setTask(event.currentTarget.value)}
            />
            <button type="button" aria-pressed={isEditing} onClick={() => setEditing(!isEditing)}>
              Set up the board
            </button>
            {state.busy && <progress aria-label="Analysing" />}
          </div>
          {state.error && <p role="alert">{state.error}</p>}
        </form>
        {puzzle && start && (
          <Findings key={urlOf(puzzle)} puzzle={puzzle} cursor={{ start, path, setPath }} />
        )}
        {!puzzle && !state.busy && (
          <section class="card">
            <h2>Is it sound, how hard is it, and why?</h2>
            <p>
              Paste a position or set one up. Keymove finds the solution, rates each move, and
              scores its beauty.
            </p>
            <p class="row">
              {Object.entries(EXAMPLES).map(([name, query]) => (
                <Link class="chip" href={`/${query}`}>
                  {name}
                </Link>
              ))}
            </p>
          </section>
        )}
      </div>
    </main>
  );
}
