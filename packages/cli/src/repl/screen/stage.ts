/** The full-screen REPL: connects the screen's keys to the dispatcher, and the agent's events to the screen. */
import type { App } from "../../app.ts";
import type { Flags } from "../../flags.ts";
import { plainView, type View } from "../../output/plain-view.ts";
import { oneLine, printable } from "../../output/printable.ts";
import { type Dispatcher, dispatcher } from "../dispatcher.ts";
import { greeting } from "../exchange.ts";
import { inputHistory } from "../input-history.ts";
import type { Stage } from "../repl.ts";
import { completion } from "./completion.ts";
import { footerParts } from "./footer.ts";
import { openScreen } from "./screen.ts";

const SECOND_PRESS_MS = 2000;

export function screenStage(flags: Flags): Stage {
  const screen = openScreen(flags.verbose, onKey);
  const { style, said, running, editor } = screen;
  const afterwards = plainView(flags.verbose);
  const early: Parameters<Dispatcher["submit"]>[] = [];
  let work: Dispatcher | undefined;
  let refresh = async (): Promise<void> => {};
  // Until the agent has opened there is nothing to close, and a slow MCP server must not hold the user here.
  let leave = (): void => process.exit(130);
  let warnedAt = 0;

  editor.onSend = (...line) => void early.push(line);
  screen.setFooter([style.dim("Starting…")]);
  process.on("SIGINT", () => onKey("ctrl+c"));

  function onKey(key: "ctrl+c" | "ctrl+d" | "escape"): void {
    if (key === "ctrl+d" || (key === "ctrl+c" && !work)) leave();
    else if (work?.interrupt() || key === "escape") warnedAt = 0;
    else if (editor.getText()) editor.setText("");
    else if (Date.now() - warnedAt < SECOND_PRESS_MS) leave();
    else {
      warnedAt = Date.now();
      screen.setFooter([style.yellow("Ctrl-C again leaves.")]);
      setTimeout(() => refresh(), SECOND_PRESS_MS).unref();
    }
  }

  const view: View = {
    ...said,
    event(event) {
      // Layers may still have something to say while they close.
      if (screen.isClosed()) return afterwards.event(event);
      said.event(event);
      running.event(event);
      if (event.type === "usage" || event.type === "tool_end") void refresh();
    },
  };

  async function converse(app: App, ending: AbortSignal): Promise<void> {
    const { session, messages } = await app.agent.inspect();
    const history = await inputHistory(session, app.notice);
    for (const line of history.lines) editor.addToHistory(line);
    editor.setAutocompleteProvider(completion(app, session.cwd));
    said.add(style.dim(printable(await greeting(app))));
    said.recap(messages);
    refresh = async () => screen.setFooter(await footerParts(app, style));
    await refresh();

    work = dispatcher(app, view, {
      started: (line) => said.echo(session.mask(line)),
      dropped: (line) => app.notice(`Dropped before it started: ${oneLine(session.mask(line), 60)}`),
      busy(isBusy) {
        running.busy(isBusy);
        if (!isBusy) said.dropDraft();
      },
      async ended({ next }) {
        if (next === "exit") leave();
        if (next === "clear") screen.clear();
        if (next === "recap") said.recap((await app.agent.inspect()).messages);
        await refresh();
      },
    });
    const { submit, interrupt, idle } = work;

    let saved = Promise.resolve();
    editor.onSend = (line, isLiteral) => {
      if (!line) return;
      editor.addToHistory(line);
      saved = saved.then(() => history.add(line));
      submit(line, isLiteral);
    };
    await new Promise<void>((resolve) => {
      leave = resolve;
      ending.addEventListener("abort", leave);
      process.stdin.on("end", leave).on("error", leave);
      if (ending.aborted) leave();
      for (const line of early) editor.onSend?.(...line);
    });
    editor.onSend = undefined;
    interrupt();
    await Promise.all([idle(), saved]);
  }

  return { view, person: screen.person, converse, close: screen.close };
}
