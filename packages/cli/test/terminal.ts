/** A real terminal: tmux, on a socket of its own. */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { TYPE_AHEAD_MS } from "../src/dialogues/prompter.ts";
import { SOON } from "./command.ts";
import { bin } from "./process.ts";

export const hasTmux = spawnSync("tmux", ["-V"]).status === 0;

/** `rest` is shell text that follows the command. When that ends, the screen shows `EXIT <code>`. */
export function terminal(place, rest = "", { width = 100, height = 40, env = {} } = {}) {
  // Relative, since a socket's path may be only about 100 bytes long.
  const options = { cwd: mkdtempSync(join(tmpdir(), "tmux-")), env: { ...place.env, ...env, SHELL: "/bin/sh" } };
  const tmux = (...args) =>
    execFileSync("tmux", ["-S", "socket", "-f", "/dev/null", "-u", ...args], { ...options, encoding: "utf8" });
  const line = `trap : INT; "${process.execPath}" "${bin}" ${rest}; echo "EXIT $?"; stty -a | grep -o '.icanon'; read _`;
  tmux("new-session", "-d", "-x", `${width}`, "-y", `${height}`, "-c", place.cwd, line);
  const close = () => spawnSync("tmux", ["-S", "socket", "kill-server"], options);
  onTestFinished(() => void close());

  const screen = (...flags) => tmux("capture-pane", "-p", "-S", "-", ...flags).trimEnd();
  const press = (...keys) => tmux("send-keys", ...keys);
  const type = (text) => tmux("send-keys", "-l", "--", text);
  return {
    tmux,
    close,
    screen,
    press,
    type,
    // Each look at the screen starts a process, so we look less often than other tests poll.
    shows: (text) => expect.poll(() => screen(), { ...SOON, interval: 120 }).toMatch(text),
    send(text) {
      type(text);
      press("Enter");
    },
    paste(text) {
      tmux("set-buffer", "--", text);
      tmux("paste-buffer", "-p");
    },
    /** Keys that come at once are taken for type-ahead. */
    async answer(key) {
      await sleep(TYPE_AHEAD_MS + 150);
      press(key, "Enter");
    },
  };
}
