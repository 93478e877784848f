import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const KEYMOVE = process.env.KEYMOVE ?? "../target/debug/keymove";
const QUICK = ["--engine", "builtin", "--model", "fast"];

/** A real server with a library of its own, which keeps its address when it is started again. */
export class Server {
  url = "";
  private folder = mkdtempSync(join(tmpdir(), "keymove-"));
  private env = {
    ...process.env,
    KEYMOVE_LIBRARY: join(this.folder, "library.sqlite"),
    KEYMOVE_TOKEN: "",
  };
  private process?: ChildProcess;

  async start(...flags: string[]): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const server = spawn(KEYMOVE, ["serve", "--port", port, ...QUICK, ...flags], {
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.process = server;
    for await (const greeting of createInterface(server.stdout)) {
      this.url = /http:[^ ]*\d/.exec(greeting)?.[0] ?? "";
      return;
    }
    throw new Error("the server did not start");
  }

  /** By default as a power cut would. */
  async stop(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
    this.process = undefined;
  }

  async restart(signal?: NodeJS.Signals, ...flags: string[]): Promise<void> {
    await this.stop(signal);
    await this.start(...flags);
  }

  /** Runs the command line on the same library. */
  run(words: string[], input = ""): string {
    return execFileSync(KEYMOVE, words, { env: this.env, input, encoding: "utf8", stdio: "pipe" });
  }

  add(collection: string, text: string, ...flags: string[]): void {
    this.run(["import", "-", "--collection", collection, ...QUICK, ...flags], text);
  }

  records(...words: string[]) {
    const format = words[0] === "pupil" ? "json" : "jsonl";
    return this.run([...words, "--format", format])
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  async dispose(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}
