import { useLayoutEffect, useRef } from "preact/hooks";
import { Diagram } from "../board/Diagram";
import { useThemeTitle } from "../info";
import type { Shelf, ShelfRow } from "../types";
import { rescueFocus } from "../ui/focus";
import { Badge } from "../ui/parts";
import { beautyFigure, counted } from "../words";

/** Its credit and its id, one of which tells it from its neighbours. */
export function titleOf({ credit, id }: ShelfRow): string {
  if (credit.endsWith(`puzzle ${id}`)) return credit;
  if (/^\d+$/.test(id)) return [`No. ${id}`, credit].filter(Boolean).join(" · ");
  if (credit === id || !credit) return `Puzzle ${id}`;
  return `${credit} · ${id}`;
}

export function Facts({ row }: { row: ShelfRow }) {
  const { kind, rating, beauty, rulings, duplicates } = row;
  return (
    <span class="facts">
      <span>{kind}</span>
      {rating && (
        <span>
          Rating <b>{rating.value}</b> <small>({rating.basis})</small>
        </span>
      )}
      {beauty !== undefined && (
        <span>
          Beauty <b>{beautyFigure(beauty)}</b>
        </span>
      )}
      {rulings.map((ruling) => (
        <Badge ruling={ruling} />
      ))}
      {duplicates > 0 && <b class="badge">{counted(duplicates, "duplicate")}</b>}
    </span>
  );
}

interface Props {
  shelf: Shelf;
  offset: number;
  ticked: number[];
  showsCollections: boolean;
  setTicked: (numbers: number[]) => void;
  onOpen: (number: number) => void;
  onMove?: (number: number, by: number) => void;
}

export function Rows({
  shelf: { rows, total },
  offset,
  ticked,
  showsCollections,
  setTicked,
  onOpen,
  onMove,
}: Props) {
  const titleOfTheme = useThemeTitle();
  const hasSeveralFiles =
    !showsCollections && rows.some(({ source }) => source.file !== rows[0]?.source.file);
  // A row that changes its place is taken out of the page for a moment, and loses the focus.
  const pressed = useRef<string>();
  useLayoutEffect(
    () => void (pressed.current && rescueFocus(`[data-move="${pressed.current}"]`)),
    [rows],
  );
  const mover = (number: number, by: number) => ({
    "data-move": `${number} ${by}`,
    onClick: () => {
      pressed.current = `${number} ${by}`;
      onMove?.(number, by);
    },
  });
  const toggle = (number: number) =>
    setTicked(ticked.includes(number) ? ticked.filter((it) => it !== number) : [...ticked, number]);
  return (
    <ul class="rows">
      {rows.map((row, at) => {
        const { number, posed, group, themes, collections } = row;
        const title = titleOf(row);
        const notes = [
          ...themes.map(titleOfTheme).filter((it) => it !== row.kind),
          ...(hasSeveralFiles ? [`from ${row.source.file}`] : []),
          ...(showsCollections ? [`in ${collections.join(", ")}`] : []),
        ];
        return (
          <li key={number}>
            {group && group !== rows[at - 1]?.group && <h3>{group}</h3>}
            <label class="check">
              <input
                type="checkbox"
                aria-label={`Tick ${title}`}
                checked={ticked.includes(number)}
                onChange={() => toggle(number)}
              />
            </label>
            <button class="plain entry" onClick={() => onOpen(number)}>
              <span aria-hidden>
                <Diagram fen={posed.fen} side={posed.side} isSmall />
              </span>
              <span>
                <b class="title">{title}</b>
                <Facts row={row} />
                <small class="faint themes">{notes.join(" · ")}</small>
              </span>
            </button>
            {onMove && (
              <span class="movers">
                <button
                  aria-label={`Move ${title} up`}
                  aria-disabled={offset + at === 0}
                  {...mover(number, -1)}
                >
                  ↑
                </button>
                <button
                  aria-label={`Move ${title} down`}
                  aria-disabled={offset + at + 1 === total}
                  {...mover(number, 1)}
                >
                  ↓
                </button>
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
