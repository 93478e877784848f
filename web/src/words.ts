export const figure = (count: number): string => count.toLocaleString("en");

/** "1 puzzle", "2,000 puzzles" */
export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A beauty with all the places that the record has, and that a filter compares. */
export const beautyFigure = (score: number): string => score.toFixed(3);
