/** Every label and sentence of the site's menus and interactive parts. Another language has a file of the same shape. */
import type { DefaultTheme } from "vitepress";
import type { Mistake } from "../../../../packages/agent-ignore/src/rule-files/find-mistakes.ts";

export const en = {
  description: "A book about how an LLM agent works, with code that you can read, run and import.",
  footer: "MIT licence. Independent of Hermes Agent and of Nous Research.",
  language: {
    name: "English",
    code: "en",
    untranslated: "This page is only in Chinese. Go to the English start page.",
  },
  nav: { book: "Book", loop: "Hermes' loop", map: "Hermes map", try: "Try it", reference: "Reference" },
  sidebar: {
    path: "The path",
    beyond: "Beyond the path",
    hermes: "Beside Hermes",
    try: "Try it in the page",
    reference: "Reference",
    packages: "Packages",
    api: "API",
  },
  /** VitePress has its own English for its menus and its search box. */
  theme: {} as DefaultTheme.Config,
  search: {} as DefaultTheme.LocalSearchOptions["translations"],
  loading: "Loading…",
  loadFailed: "This did not load. Reload the page to try again.",

  loop: {
    strip: "The whole function, from its first line to its last",
    filter: "Show one module",
    all: "All",
    share: (percent: number) => `${percent}%`,
    stepOne: (lines: number) => `Pick out step 1's loop (${lines} lines)`,
    showing: (shown: number, all: number) => `Showing ${shown} of ${all} stretches.`,
    lines: (count: number) => `Show the source (${count} lines in Hermes)`,
  },

  stepper: {
    name: "Stepper",
    demo: "Demo",
    scene: "Scene",
    noEvents: (title: string) => `${title} (no events to step through)`,
    back: "Back",
    next: "Next",
    nextRequest: "Next request",
    event: "Event",
    child: "child agent",
    noLoop: "This scene has no loop. It calls the model once.",
    noRequest: "No request has been sent yet. Press Next request.",
    recorded: (command: string) => `Recorded from ${command}. The model's replies are scripted; the rest is real.`,
  },
  request: {
    heading: "The latest request",
    legend: "added by a layer",
    system: "System prompt",
    tools: "Tools",
    noTools: "No tools",
    messages: "Messages",
    isNew: "new",
    json: "The exact JSON",
  },
  events: {
    open: (blocks: number, tools: number) => `A session opens, with ${blocks} prompt blocks and ${tools} tools.`,
    turnStart: "A turn begins with this message.",
    turnResumed: "The user has decided, and the turn that waited goes on.",
    request: (kept: number, added: number) => `The model is sent every message: ${kept} sent before, and ${added} new.`,
    text: (pieces: number) => `The text streams in${pieces > 1 ? `, in ${pieces} pieces` : ""}.`,
    reasoning: (pieces: number) => `The reasoning streams in${pieces > 1 ? `, in ${pieces} pieces` : ""}.`,
    retry: "The attempt failed, and another follows.",
    usage: "The tokens of this model call are counted.",
    backgroundUsage: "The tokens of a model call outside the history are counted.",
    tokens: (input: number, cached: number, output: number) =>
      `${input} in (${cached} cached), ${output} out, by the scripted model's estimate`,
    reply: "The scripted model's reply is added to the history.",
    discard: "The answer is not accepted, and the model goes back to work.",
    toolWaits: (tool: string) => `The call to ${tool} waits for a decision. It has not run.`,
    toolStart: (tool: string) => `A call to ${tool} begins.`,
    toolProgress: (tool: string) => `${tool} reports progress.`,
    toolEnd: (tool: string, outcome: string) => `The call to ${tool} ends: ${outcome}. The model will read this.`,
    denied: (tool: string, layer: string) => `The ${layer} layer denies the call to ${tool}. The model will read this.`,
    note: (origin: string) => `A note from ${origin} is added to the history.`,
    noteWaiting: (origin: string) => `A note from ${origin} is waiting for the next model call.`,
    notice: "The user is told something. The model does not see it.",
    compress: (before: number, after: number) => `The history shrinks from about ${before} tokens to ${after}.`,
    turnEnd: (reason: string) => `The turn ends: ${reason}.`,
  },

  ignore: {
    name: "AgentIgnore playground",
    rules: (file: string) => `Rules, in ${file}`,
    path: "Path",
    comment: "cannot give W back",
    keeps: (rights: string) => `keeps ${rights || "no rights"}`,
    verbs: { R: "read", W: "write", X: "run" },
    may: (verb: string) => `may ${verb}`,
    mayNot: (verb: string, line: number, right: string) => `may not ${verb}: line ${line} takes ${right} away`,
    matches: "Rules that match",
    noMatch: "No rule matches, so everything is allowed.",
    line: (line: number) => `line ${line}`,
    mistake: ({ message }: Mistake) => message,
    limits:
      "There is no disk here. The real layer also follows symbolic links, keeps the rule file itself read-only, " +
      "and accepts a rule that looks like a mistake if a file really has that name.",
  },
};

export type Text = typeof en;
