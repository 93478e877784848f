import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Schemas } from "../types";

const [WIDTH, HEIGHT, LEFT, BOTTOM, EDGE] = [330, 230, 26, 24, 12];
const SHARPNESS = 2;

/** Round values from below the least of `values` to above the greatest. */
function ticks(values: number[], steps: number[]): number[] {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  const step = steps.find((it) => (high - low) / it <= 6) ?? Math.ceil((high - low) / 6);
  const first = Math.floor(low / step);
  return Array.from(
    { length: Math.floor(high / step) - first + 2 },
    (_, at) => (first + at) * step,
  );
}

const share = (value: number, [first = 0, ...rest]: number[]) =>
  (value - first) / ((rest.at(-1) ?? 1) - first);

/** A canvas, since ten thousand SVG dots are slow to draw. */
export function Scatter({
  puzzles,
  onSelect,
}: {
  puzzles: Schemas["Dot"][];
  onSelect: (number: number) => void;
}) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { dots, across, up } = useMemo(() => {
    const known = puzzles.map(({ number, rating, beauty }) => ({ number, x: rating, y: beauty }));
    const [xs, ys] = [
      ticks(
        known.map(({ x }) => x),
        [100, 200, 500, 1000],
      ),
      ticks(
        known.map(({ y }) => y),
        [0.5, 1, 2, 5],
      ),
    ];
    const x = (value: number) => LEFT + share(value, xs) * (WIDTH - LEFT - EDGE - 4);
    const y = (value: number) => HEIGHT - BOTTOM - share(value, ys) * (HEIGHT - BOTTOM - EDGE);
    return {
      dots: known.map((dot) => ({ number: dot.number, x: x(dot.x), y: y(dot.y) })),
      across: xs.map((value) => ({ value, at: x(value) })),
      up: ys.map((value) => ({ value, at: y(value) })),
    };
  }, [puzzles]);

  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    pen.reset();
    pen.scale(SHARPNESS, SHARPNESS);
    const isCrowded = dots.length > 500;
    pen.fillStyle = isCrowded ? "#3692e750" : "#3692e7b0";
    for (const { x, y } of dots) {
      pen.beginPath();
      pen.arc(x, y, isCrowded ? 1.5 : 3.5, 0, 2 * Math.PI);
      pen.fill();
    }
  }, [dots]);

  const pick = ({
    offsetX,
    offsetY,
    currentTarget,
  }: MouseEvent & { currentTarget: HTMLElement }) => {
    const zoom = WIDTH / currentTarget.clientWidth;
    const distance = (dot: { x: number; y: number }) =>
      Math.hypot(dot.x - offsetX * zoom, dot.y - offsetY * zoom);
    if (dots.length > 0)
      onSelect(dots.reduce((a, b) => (distance(b) < distance(a) ? b : a)).number);
  };
  return (
    <div class="scatter" role="img" aria-label={`A plot of ${dots.length} puzzles`}>
      <canvas ref={canvas} width={WIDTH * SHARPNESS} height={HEIGHT * SHARPNESS} onClick={pick} />
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`}>
        {across.map(({ value, at }) => (
          <>
            <path d={`M${at} ${EDGE}V${HEIGHT - BOTTOM}`} />
            <text x={at} y={HEIGHT - 8} text-anchor="middle">
              {value}
            </text>
          </>
        ))}
        {up.map(({ value, at }) => (
          <>
            <path d={`M${LEFT} ${at}H${WIDTH - EDGE - 4}`} />
            <text x={LEFT - 6} y={at + 4} text-anchor="end">
              {value}
            </text>
          </>
        ))}
      </svg>
    </div>
  );
}
