/** The flags. `--help` is generated from this list. */
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { resultLine } from "./output/json.ts";

export interface Flags {
  /** Undefined when there is none on the command line. */
  prompt?: string;
  /** The prompt had a lone `-` in it. */
  waitForStdin: boolean;
  provider?: string;
  model?: string;
  baseUrl?: string;
  maxSteps?: number;
  contextWindow?: number;
  stream: boolean;
  cwd?: string;
  step?: number;
  listTools?: boolean;
  repl?: boolean;
  verbose?: boolean;
  json?: boolean;
  session?: string;
  continue?: boolean;
  new?: boolean;
  yes?: boolean;
  allowDestructive?: boolean;
  restricted?: boolean;
  allowTool?: string[];
  askTool?: string[];
  skillsDir?: string[];
  skills: boolean;
  selfAuthor?: boolean;
  plan?: boolean;
  planMode?: "hard" | "soft";
  agentIgnore?: string[];
  strictIgnore?: boolean;
  memory: boolean;
  mcpConfig?: string[];
}

const EPILOGUE = `
Examples:
  mini-hermes                                  the REPL; /help lists its commands
  mini-hermes "what does src/main.ts do?"      one turn
  git diff | mini-hermes "review this"         one turn about piped text
  mini-hermes read README.md                   with no key: runs that tool

Set DEEPSEEK_API_KEY or OPENAI_API_KEY, or MINI_HERMES_BASE_URL and
MINI_HERMES_MODEL. Settings are in ~/.mini-hermes/settings.json.
Exit codes: 0 done, 1 failed or out of budget, 2 bad usage, 130 interrupted.`;

/** Returns an exit code instead when the arguments were wrong, or asked only for help. */
export function parseFlags(argv: string[]): Flags | number {
  const command = define();
  try {
    command.parse(argv, { from: "user" });
    const words = command.args.filter((word) => word !== "-");
    const flags = command.opts<Flags>();
    if (flags.repl && command.args.length) command.error("error: --repl takes no prompt. Type it in the REPL.");
    return { ...flags, prompt: words.length ? words.join(" ") : undefined, waitForStdin: command.args.includes("-") };
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return 0;
    if (argv.includes("--json"))
      process.stdout.write(resultLine({ error: { kind: "config", message: error.message } }));
    return 2;
  }
}

function define(): Command {
  return new Command("mini-hermes")
    .description("A coding agent. With a prompt or piped input it runs one turn; otherwise it opens the REPL.")
    .argument("[prompt...]", "what to do; add - to wait for slow piped input")
    .optionsGroup("Model:")
    .option("--provider <name>", "deepseek, openai, openrouter, gemini, ollama, llama.cpp or hermes", text)
    .option("--model <name>", "the model's name", text)
    .option("--base-url <url>", "any OpenAI-compatible address", text)
    .option("--max-steps <n>", "model calls in a turn (default: 90)", upTo(1e9))
    .option("--context-window <n>", "the model's window, in tokens", upTo(1e9))
    .option("--no-stream", "wait for whole replies")
    .optionsGroup("Sessions:")
    .addOption(new Option("--session <id>", "open that session, or create it").argParser(text))
    .addOption(new Option("-c, --continue", "go on with the project's latest session").conflicts("session"))
    .addOption(new Option("--new", "start the REPL in a new session").conflicts(["session", "continue"]))
    .optionsGroup("Permissions:")
    .option("-y, --yes", "allow calls and approve plans without asking")
    .option("--allow-destructive", "treat sudo, rm -rf and the like as ordinary")
    .option("--restricted", "confine the file tools to the project")
    .option("--allow-tool <name>", "never ask about this tool (repeatable)", list)
    .option("--ask-tool <name>", "always ask about this tool (repeatable)", list)
    .optionsGroup("Layers:")
    .option("--step <1..7>", "the agent as it stands at that step", upTo(7))
    .option("--skills-dir <dir>", "mount a pack of skills (repeatable)", list)
    .option("--no-skills", "load no skills")
    .option("--self-author", "let the model draft skills; see /drafts")
    .option("--plan", "start in plan mode")
    .addOption(new Option("--plan-mode <kind>", "how plan mode holds").choices(["hard", "soft"]))
    .option("--agent-ignore <file>", "more path rules (repeatable)", list)
    .option("--strict-ignore", "refuse the shell where the rules cannot bind it")
    .option("--no-memory", "neither recall nor remember")
    .option("--mcp-config <file>", "more MCP servers (repeatable)", list)
    .optionsGroup("General:")
    .option("-C, --cwd <dir>", "work in that folder", text)
    .option("--list-tools", "list the tools; needs no key")
    .addOption(new Option("--repl", "open the REPL even on piped input").conflicts(["json", "listTools"]))
    .option("-v, --verbose", "show each request's new messages and token use")
    .option("--json", "print one event a line; the last is the result")
    .version(manifest.version, "--version", "print the version")
    .helpOption("-h, --help", "print this help")
    .addHelpText("after", EPILOGUE)
    .showHelpAfterError("See mini-hermes --help. A prompt that starts with a dash goes after --.")
    .exitOverride();
}

/** An unset shell variable gives an empty value, which must not pass for "use the default". */
function text(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError("It is empty.");
  return value;
}

function list(value: string, earlier: string[] = []): string[] {
  return [...earlier, text(value)];
}

function upTo(most: number): (value: string) => number {
  return (value) => {
    if (/^[1-9]\d*$/.test(value) && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most.toLocaleString("en")}.`);
  };
}
