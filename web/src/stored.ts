import { Signal } from "./signal";

// The library has all that lasts. The browser keeps only what is in hand: forms, ticks, an attempt.
const signals = new Map<string, Signal<unknown>>();

const PREFIX = "keymove.1.";

// Two tabs at one puzzle, or one list, show the same. Each keeps what is being typed in it.
addEventListener("storage", ({ key, newValue }) => {
  const name = key?.slice(PREFIX.length) ?? "";
  if (newValue && /^(sitting|ticks|skipped)\./.test(name))
    signals.get(name)?.set(JSON.parse(newValue) ?? undefined);
});

function signalOf<T>(key: string, initial: T): Signal<T> {
  if (!signals.has(key)) {
    let value: unknown = initial;
    try {
      value = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? initial;
    } catch {
      // Where storage is forbidden, values last as long as the tab.
    }
    signals.set(key, new Signal(value));
  }
  return signals.get(key) as Signal<T>;
}

export const recall = <T>(key: string, initial: T): T => signalOf(key, initial).value;

export function store<T>(key: string, value: T): void {
  signalOf(key, value).set(value);
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value ?? null));
  } catch {
    // Likewise where it is full.
  }
}

/** State that outlasts its page, and a reload. */
export function useStored<T>(key: string, initial: T): [T, (value: T) => void] {
  return [signalOf(key, initial).use(), (value) => store(key, value)];
}
