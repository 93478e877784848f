import { Unreachable, pause } from "./api";
import { Signal } from "./signal";
import type { Schemas } from "./types";
import { capital } from "./words";

export const info = new Signal<Schemas["Info"] | undefined>(undefined);

export async function loadInfo(): Promise<void> {
  while (!info.value) {
    try {
      const reply = await fetch("/api/v1/info");
      if (!reply.ok) throw new Unreachable();
      info.set((await reply.json()) as Schemas["Info"]);
    } catch {
      await pause(1500);
    }
  }
}

/** The title of a theme, in any of its spellings. */
export function useThemeTitle(): (spelling: string) => string {
  const themes = info.use()?.themes;
  return (spelling) => {
    const name = spelling.replaceAll("_", "-");
    const theme = themes?.find((it) => it.tag === spelling || it.name === name);
    return theme?.title ?? capital(name.replaceAll("-", " "));
  };
}
