import { INITIAL_FEN } from "chessops/fen";
import { opposite } from "chessops/util";
import { useEffect, useState } from "preact/hooks";
import { branchesOf, ofTree } from "../answer/branches";
import { useAsked } from "../asking";
import { arrow } from "../board/Board";
import { fenOf, startsWith } from "../board/chess";
import { useCursor } from "../board/cursor";
import { Diagram } from "../board/Diagram";
import { MoveField } from "../board/MoveField";
import { Stage } from "../board/Stage";
import { Link, amend, urlOf, useParams } from "../route";
import { useStored } from "../stored";
import { Choice } from "../ui/form";
import { Alert, Busy, Card } from "../ui/parts";
import { Editor } from "./Editor";
import { type Draft, Entry } from "./Entry";
import { Findings, OwnMoves } from "./Findings";
import { GameWalk, branchesOfGame } from "./Game";
import { analyse, requestOf, subjectOf, taskAfter } from "./subject";

const EXAMPLES = {
  "A combination": { text: "1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w - - 0 21" },
  "Loyd’s Organ Pipes": { text: "2brrb2/8/p7/7Q/1p1kpPp1/1P1pN1K1/3P4/8 w - -", task: "#2" },
  "Réti’s study": { text: "7K/8/k1P5/7p/8/8/8/8 w - -", task: "=" },
  "A game": {
    text:
      '[White "Morphy"]\n[Black "Duke of Brunswick and Count Isouard"]\n[Result "1-0"]\n\n' +
      "1.e4 e5 2.Nf3 d6 3.d4 Bg4 4.dxe5 Bxf3 5.Qxf3 dxe5 6.Bc4 Nf6 7.Qb3 Qe7 8.Nc3 c6 9.Bg5 b5 " +
      "10.Nxb5 cxb5 11.Bxb5+ Nbd7 12.O-O-O Rd8 13.Rxd7 Rxd7 14.Rd1 Qe6 15.Bxd7+ Nxd7 16.Qb8+ Nxb8 17.Rd8# 1-0",
  },
};

function Welcome() {
  return (
    <Card title="What wins, and why?">
      <p>
        Paste a position, a problem or a game, or set up the board. Keymove says what the idea is,
        whether it is sound, and how hard people will find it.
      </p>
      <p class="row">
        {Object.entries(EXAMPLES).map(([name, subject]) => (
          <Link class="button" href={urlOf("/", subject)}>
            {name}
          </Link>
        ))}
      </p>
    </Card>
  );
}

export function Analyse() {
  const params = useParams();
  const subject = subjectOf(params);
  const [query, text] = requestOf(subject);
  const { task = "" } = subject;

  // What is typed belongs to the subject that it was typed over.
  const over = urlOf("/", subject);
  const [kept, setDraft] = useStored<Draft | undefined>("analyse.draft", undefined);
  const draft = kept?.over === over ? kept : { over, text, task };
  const isEdited = draft.text !== text || draft.task !== task;
  const isEditing = draft.board !== undefined;

  const asked = useAsked("board/explain", query, text);
  const explained = isEdited || isEditing ? undefined : asked.value?.[0];
  const { puzzle, game, entries = [] } = explained ?? {};
  const moments = useAsked("board/moments", game && query, text);
  const [grownFor, setGrownFor] = useState<string>();
  const grown = useAsked(
    "tree",
    puzzle && grownFor === over ? {} : undefined,
    JSON.stringify(puzzle?.record),
  );

  const start = puzzle?.posed ?? game ?? { fen: INITIAL_FEN, first_ply: 0 };
  const main = puzzle?.record.moves ?? game?.moves ?? [];
  const branches = puzzle
    ? [...branchesOf(puzzle), ...ofTree(grown.value?.[0]?.tree?.moves)]
    : branchesOfGame(game, moments.value);
  // In a long game, a step along the main line is shorter as a count.
  const path = /^\d+$/.test(params.ply ?? "")
    ? main.slice(0, Number(params.ply))
    : (params.at?.split(" ") ?? []);
  const setPath = (to: string[]) => {
    const step = startsWith(main, to) ? { ply: to.length || undefined } : { at: to.join(" ") };
    amend(urlOf("/", { ...subject, flip: params.flip, ...step }));
  };
  const cursor = useCursor(start, branches, [path, setPath]);

  // On a phone the form would hide what it has brought.
  useEffect(() => {
    const found = document.querySelector(".entry + .card");
    if (explained && found && found.getBoundingClientRect().top > innerHeight / 2)
      found.scrollIntoView();
  }, [explained]);

  const hasBoard = !isEdited && (!query || !!puzzle || !!game);
  const boardFen = hasBoard ? fenOf(cursor.position) : draft.text;
  const side = puzzle?.posed.side ?? "white";
  const onMove = (uci: string) => cursor.go([...cursor.path, uci]);
  const open = (next: typeof subject) => {
    setDraft(undefined);
    analyse(next);
  };
  const analyseHere = () =>
    open({ text: boardFen, task: taskAfter(puzzle?.record.stipulation, cursor.path.length) });
  const submit = () => {
    if (isEditing) open({ text: draft.board, task: draft.task });
    else if (!isEdited && query) open(subject);
    else open({ text: draft.text.trim() ? draft.text : fenOf(cursor.position), task: draft.task });
  };
  const isOnMain = startsWith(main, cursor.path);
  return (
    <div class="study">
      {isEditing ? (
        <Editor
          fen={draft.board ?? ""}
          onChange={(board) => setDraft({ ...draft, board })}
          onDone={submit}
        />
      ) : hasBoard ? (
        <Stage
          cursor={cursor}
          side={params.flip ? opposite(side) : side}
          lastMove={puzzle?.posed.setup?.move}
          shapes={game && isOnMain ? [] : arrow(cursor.ahead[0], isOnMain ? "green" : "paleBlue")}
          onMove={onMove}
          onFlip={() => amend(urlOf("/", { ...params, flip: !params.flip }))}
        >
          <MoveField position={cursor.position} onMove={onMove} />
        </Stage>
      ) : (
        <section class="stage" aria-label="Board">
          <Diagram fen={boardFen} side="white" />
        </section>
      )}
      <div class="side">
        <Entry
          draft={draft}
          analysedTask={task}
          statedTask={puzzle?.record.stipulation}
          onChange={setDraft}
          onSubmit={submit}
          editorFen={
            puzzle && cursor.isKnown
              ? puzzle.posed.fen
              : hasBoard
                ? boardFen
                : draft.text.trim() || asked.value?.[0]?.puzzle?.posed.fen
          }
        >
          {entries.length > 1 && (
            <Choice
              form={{
                values: subject,
                set: ({ entry }) => open({ ...subject, entry, as: undefined }),
              }}
              name="entry"
              label="The text has several entries"
              of={entries.map((title, at) => [String(at), title])}
            />
          )}
          {!isEdited && !isEditing && <Alert>{asked.error ?? explained?.error}</Alert>}
          {!isEdited && !isEditing && asked.isBusy && <Busy>Analysing…</Busy>}
          {query && (isEdited || isEditing) && <p class="note">This has not been analysed yet.</p>}
        </Entry>
        {puzzle &&
          (cursor.isKnown ? (
            <Findings
              puzzle={puzzle}
              cursor={cursor}
              grown={grown}
              onGrow={() => setGrownFor(over)}
            >
              {cursor.path.length > 0 && <button onClick={analyseHere}>Analyse from here</button>}
              {!puzzle.record.stipulation &&
                main.length > 0 &&
                !subject.number &&
                text.includes("[") && (
                  <button onClick={() => open({ ...subject, as: "game" })}>
                    Walk it as a game
                  </button>
                )}
            </Findings>
          ) : (
            <OwnMoves puzzle={puzzle} cursor={cursor} onAnalyse={analyseHere} />
          ))}
        {game && (
          <GameWalk game={game} moments={moments} cursor={cursor}>
            <button onClick={analyseHere}>Analyse from here</button>
            {(game.has_finish || game.is_a_part) && (
              <button onClick={() => open({ ...subject, as: "puzzle" })}>
                {game.has_finish ? "Score its finish" : "Take its moves as a solution"}
              </button>
            )}
          </GameWalk>
        )}
        {!query && !isEditing && <Welcome />}
      </div>
    </div>
  );
}
