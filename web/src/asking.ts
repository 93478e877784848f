import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Line, type Query, type Route, Unreachable, ask, messageOf, revision } from "./api";

const RETRY_MS = 1500;

export interface Asked<T> {
  /** The reply to the present question, and never to an earlier one. */
  value?: T;
  /** The latest reply to any, for a list that should not blink. */
  latest?: T;
  error?: string;
  isBusy: boolean;
}

/**
 * The result of `load`, which is started again when `key` changes, and until the server answers.
 * A new `version` waits for the reply that is on its way, or a busy library would never give one.
 * With no key, nothing is asked.
 */
export function useLoaded<T>(
  key: string | undefined,
  load: (signal: AbortSignal) => Promise<T>,
  version = 0,
): Asked<T> {
  const [state, setState] = useState<{ key?: string; value?: T; error?: string }>({});
  const [round, setRound] = useState(0);
  const again = () => setRound((count) => count + 1);
  const asked = useRef({ version, isOnItsWay: false });
  useEffect(() => {
    if (key === undefined) return;
    const request = new AbortController();
    let timer: number | undefined;
    const own = { version, isOnItsWay: true };
    asked.current = own;
    const settle = (next: (earlier: typeof state) => typeof state) => {
      own.isOnItsWay = false;
      if (!request.signal.aborted) setState(next);
    };
    load(request.signal).then(
      (value) => settle(() => ({ key, value })),
      (error) => {
        const isOutage = error instanceof Unreachable && !request.signal.aborted;
        const kept = (earlier: typeof state) =>
          isOutage && earlier.key === key ? earlier.value : undefined;
        settle((earlier) => ({ key, value: kept(earlier), error: messageOf(error) }));
        if (isOutage) timer = window.setTimeout(again, RETRY_MS);
      },
    );
    return () => {
      request.abort();
      clearTimeout(timer);
    };
  }, [key, round]);
  useEffect(() => {
    if (key !== undefined && !asked.current.isOnItsWay && asked.current.version !== version)
      again();
  }, [version, state]);
  if (key === undefined) return { isBusy: false };
  if (state.key !== key) return { latest: state.value, isBusy: true };
  return { value: state.value, latest: state.value, error: state.error, isBusy: false };
}

/** A reply that depends on nothing but its request. */
export function useAsked<R extends Route>(
  route: R,
  query?: Query,
  body?: string,
): Asked<Line<R>[]> {
  const key = query && JSON.stringify([route, query, body]);
  return useLoaded(key, (signal) => ask(route, query, body, signal));
}

/** A reply that follows the library's changes. */
export function useLibrary<R extends Route>(route: R, query?: Query): Asked<Line<R>[]> {
  const key = query && JSON.stringify([route, query]);
  return useLoaded(key, (signal) => ask(route, query, undefined, signal), revision.use());
}

export interface Action {
  /** Does `work`, unless the last is still being done. */
  run: (work: () => Promise<unknown>) => void;
  isBusy: boolean;
  error?: string;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ isBusy: false });
  const isRunning = useRef(false);
  const run = (work: () => Promise<unknown>) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    const end = (error?: string) => {
      isRunning.current = false;
      setState({ isBusy: false, error });
    };
    work().then(
      () => end(),
      (error) => end(messageOf(error)),
    );
  };
  return { ...state, run };
}

export function useCollectionNames(): string[] {
  return useLibrary("library/list", {}).value?.map(({ name }) => name) ?? [];
}

/** A signal that cancels a request once its component is gone. */
export function useLifetime(): AbortSignal {
  const request = useMemo(() => new AbortController(), []);
  useEffect(() => () => request.abort(), []);
  return request.signal;
}
