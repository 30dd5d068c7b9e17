/** The full-screen REPL. It sends the user's input to the dispatcher, and the agent's events to the screen. */
import { printable } from "@mini-hermes/core-loop/parts";
import { currentPlan } from "@mini-hermes/plan-mode";
import { whyNoModel } from "../../commands/model.ts";
import { allCommands } from "../../commands/table.ts";
import type { Flags } from "../../flags.ts";
import { plainView } from "../../output/plain-view.ts";
import { dollars, excerpt, type Style, usageText } from "../../output/style.ts";
import type { App, ReplFrontEnd, View } from "../../types.ts";
import { type Dispatcher, dispatcher } from "../dispatcher.ts";
import { greeting } from "../handle-line.ts";
import { inputHistory } from "../input-history.ts";
import { completion, isUnfinishedMention } from "./completion.ts";
import { openScreen } from "./screen.ts";

const SECOND_PRESS_MS = 2000;

export function screenRepl(flags: Flags): ReplFrontEnd {
  const screen = openScreen(flags.verbose, onKey);
  const { style, transcript, activity, editor } = screen;
  const viewAfterClose = plainView(flags.verbose);
  const sentBeforeStart: Parameters<Dispatcher["submit"]>[] = [];
  let tasks: Dispatcher | undefined;
  let refreshFooter = async (): Promise<void> => {};
  // While the agent is opening we exit at once, so that a slow MCP server cannot keep the user here.
  let leave = (): void => process.exit(130);
  let warnedAt = 0;

  editor.onSend = (...line) => void sentBeforeStart.push(line);
  screen.setFooter([style.dim("Starting…")]);
  process.on("SIGINT", () => onKey("ctrl+c"));

  function onKey(key: "ctrl+c" | "ctrl+d" | "escape"): void {
    if (key === "ctrl+d" || (key === "ctrl+c" && !tasks)) leave();
    else if (tasks?.interrupt() || key === "escape") warnedAt = 0;
    else if (editor.getText()) editor.setText("");
    else if (Date.now() - warnedAt < SECOND_PRESS_MS) leave();
    else {
      warnedAt = Date.now();
      screen.setFooter([style.yellow("Press Ctrl-C again to leave.")]);
      setTimeout(() => refreshFooter(), SECOND_PRESS_MS).unref();
    }
  }

  const view: View = {
    ...transcript,
    event(event) {
      // Layers can still send notices while they close, and by then the screen is gone.
      if (screen.isClosed()) return viewAfterClose.event(event);
      transcript.event(event);
      activity.event(event);
      if (event.type === "usage" || event.type === "tool_end") void refreshFooter();
      tasks?.event(event);
    },
  };

  async function run(app: App, exitSignal: AbortSignal): Promise<void> {
    const { session, messages } = await app.agent.inspect();
    const history = await inputHistory(session, app.notice);
    for (const line of history.lines) editor.addToHistory(line);
    editor.setAutocompleteProvider(completion(app, session.cwd));
    editor.isUnfinishedMention = (text) => isUnfinishedMention(text, session.cwd);
    editor.commandNames = (await allCommands(app)).flatMap(({ names }) => names);
    transcript.add(style.dim(printable(await greeting(app))));
    transcript.recap(messages);
    refreshFooter = async () => screen.setFooter(await footerParts(app, style));
    await refreshFooter();

    tasks = dispatcher(app, view, {
      started: (line) => transcript.echo(session.mask(line)),
      dropped: (line) => app.notice(`Dropped before it started: ${excerpt(session.mask(line), 60)}`),
      queueChanged: (isBusy, waiting) => activity.setQueue(isBusy, waiting.map(session.mask)),
      async ended({ next }) {
        if (next === "exit") leave();
        if (next === "clear") screen.clear();
        if (next === "recap") transcript.recap((await app.agent.inspect()).messages);
        await refreshFooter();
      },
    });

    let historySaved = Promise.resolve();
    editor.onSend = (line, isLiteral, afterTurn) => {
      if (!line) return;
      editor.addToHistory(line);
      historySaved = historySaved.then(() => history.add(line));
      tasks?.submit(line, isLiteral, afterTurn);
    };
    await new Promise<void>((resolve) => {
      leave = resolve;
      exitSignal.addEventListener("abort", leave);
      process.stdin.on("end", leave).on("error", leave);
      if (exitSignal.aborted) leave();
      for (const line of sentBeforeStart) editor.onSend?.(...line);
    });
    editor.onSend = undefined;
    await Promise.all([tasks.close(), historySaved]);
  }

  return { view, prompter: screen.prompter, run, close: screen.close };
}

/** The line under the editor. The most important parts come first, because a narrow screen drops the last ones. */
async function footerParts(app: App, style: Style): Promise<string[]> {
  const { session, usage, contextTokens, cost } = await app.agent.inspect();
  const { step, yes } = app.flags;
  const model = whyNoModel(app) ? undefined : app.agent.model();
  const hasPlanMode = step === undefined || step >= 4;
  const parts: string[] = [];

  if (hasPlanMode && currentPlan(session)?.planning) parts.push(style.yellow("plan mode"));
  if (yes) parts.push(style.yellow("--yes"));
  if (step) parts.push(style.dim(`step ${step}`));
  parts.push(style.dim(model ? excerpt(model.name) : "no model: direct mode"));
  if (model && step !== 1) parts.push(style.dim(`${Math.round((100 * contextTokens) / model.contextWindow)}% full`));
  if (cost !== undefined && usage.input > 0) parts.push(style.dim(`~${dollars(cost)}`));
  if (usage.input > 0) parts.push(style.dim(usageText(usage)));
  return parts;
}
