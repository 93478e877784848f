import { useEffect, useRef, useState } from "preact/hooks";
import { positionOf, written } from "../chess";
import { type Puzzle, credit, inWords, statusOf } from "../report";
import { go, urlOf } from "../route";

/** Only the rows in view are drawn, so these are fixed here. */
const ROW_HEIGHT = 34;
const ROWS_IN_VIEW = 14;
const SPARE_ROWS = 8;

interface Column {
  name: string;
  text: (puzzle: Puzzle) => string | undefined;
  value?: (puzzle: Puzzle) => number | undefined;
}

const COLUMNS: Column[] = [
  {
    name: "Puzzle",
    text: (it) =>
      (it.meta?.White || it.meta?.Author || /^\d+$/.test(it.id) ? credit(it) : "") || it.id,
  },
  { name: "Rating", text: (it) => it.rating?.value.toString(), value: (it) => it.rating?.value },
  { name: "Beauty", text: (it) => it.beauty?.score.toFixed(2), value: (it) => it.beauty?.score },
  {
    name: "Line",
    text: (it) => written(positionOf(it.fen), it.moves.slice(0, 7)),
    value: (it) => it.moves.length,
  },
  {
    name: "Themes",
    text: (it) =>
      it.stipulation && !it.setup
        ? `${it.stipulation} ${it.solution ? statusOf(it.solution) : ""}`
        : it.themes?.map(inWords).join(", "),
  },
];

export interface Order {
  column: Column;
  sign: 1 | -1;
}

const collator = new Intl.Collator("en", { numeric: true });

export function sorted(puzzles: Puzzle[], order?: Order): Puzzle[] {
  if (!order) return puzzles;
  const { column, sign } = order;
  const keyed = puzzles.map((puzzle) => ({ puzzle, key: (column.value ?? column.text)(puzzle) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined)
      return Number(a === undefined) - Number(b === undefined);
    return sign * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
  return keyed.map(({ puzzle }) => puzzle);
}

interface Props {
  puzzles: Puzzle[];
  selected?: Puzzle;
  onSelect: (puzzle: Puzzle) => void;
  order?: Order;
  onOrder: (order: Order) => void;
}

export function Table({ puzzles, selected, onSelect, order, onOrder }: Props) {
  const [scrolled, setScrolled] = useState(0);
  const body = useRef<HTMLDivElement>(null);
  const place = selected ? puzzles.indexOf(selected) : -1;
  useEffect(() => {
    const [view, top] = [body.current, place * ROW_HEIGHT];
    if (view)
      view.scrollTop = Math.min(
        top,
        Math.max(view.scrollTop, top + ROW_HEIGHT - view.clientHeight),
      );
  }, [selected, order]);

  const onKeyDown = (event: KeyboardEvent) => {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: ROWS_IN_VIEW,
      PageUp: -ROWS_IN_VIEW,
      End: Infinity,
      Home: -Infinity,
    };
    if (event.key === "Enter" && event.target === event.currentTarget && selected)
      go(urlOf(selected));
    const next =
      puzzles[Math.max(0, Math.min(puzzles.length - 1, place + (steps[event.key] ?? NaN)))];
    if (!next) return;
    event.preventDefault();
    onSelect(next);
  };
  const start = Math.max(
    0,
    Math.min(Math.floor(scrolled / ROW_HEIGHT), puzzles.length - ROWS_IN_VIEW) - SPARE_ROWS,
  );
  const direction = (column: Column) =>
    order?.column !== column ? undefined : order.sign > 0 ? "ascending" : "descending";
  const sortBy = (column: Column) =>
    onOrder({
      column,
      sign: direction(column) === "descending" || (!direction(column) && !column.value) ? 1 : -1,
    });
  return (
    <div
      class="table"
      role="grid"
      aria-label="The collection"
      aria-rowcount={puzzles.length + 1}
      aria-activedescendant={`row-${place}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="row" class="head">
        {COLUMNS.map((column) => (
          <span role="columnheader" aria-sort={direction(column)}>
            <button class="plain" onClick={() => sortBy(column)}>
              {column.name}
            </button>
          </span>
        ))}
      </div>
      <div
        ref={body}
        class="body"
        tabIndex={-1}
        style={{ maxHeight: ROWS_IN_VIEW * ROW_HEIGHT }}
        onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
      >
        <div
          role="rowgroup"
          style={{ height: puzzles.length * ROW_HEIGHT, paddingTop: start * ROW_HEIGHT }}
        >
          {puzzles.slice(start, start + ROWS_IN_VIEW + 2 * SPARE_ROWS).map((puzzle, at) => (
            <div
              key={start + at}
              id={`row-${start + at}`}
              role="row"
              aria-rowindex={start + at + 2}
              aria-selected={puzzle === selected}
              style={{ height: ROW_HEIGHT }}
              onClick={() => onSelect(puzzle)}
              onDblClick={() => go(urlOf(puzzle))}
            >
              {COLUMNS.map(({ text }) => (
                <span role="gridcell">{text(puzzle)}</span>
              ))}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
