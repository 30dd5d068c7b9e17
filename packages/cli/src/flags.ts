/** The command-line flags. `--help` is generated from their definitions. */
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { resultLine } from "./output/json.ts";

export interface Flags {
  /** Undefined when there is none on the command line. */
  prompt?: string;
  /** One of the arguments was `-`, which means "wait for piped input". */
  waitForStdin: boolean;
  provider?: string;
  model?: string;
  baseUrl?: string;
  api?: "chat" | "responses" | "messages";
  maxSteps?: number;
  contextWindow?: number;
  stream: boolean;
  cwd?: string;
  step?: number;
  listTools?: boolean;
  repl?: boolean;
  acp?: boolean;
  print?: boolean;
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

const HELP_FOOTER = `
Examples:
  mini-hermes                                  the REPL; /help lists commands
  mini-hermes "what does src/main.ts do?"      one turn
  mini-hermes "explain @src/main.ts"           one turn, with that file attached
  git diff | mini-hermes "review this"         one turn about piped text
  mini-hermes read README.md                   with no key: runs that tool

Set a provider's key, such as DEEPSEEK_API_KEY, OPENAI_API_KEY or
ANTHROPIC_API_KEY. OPENAI_BASE_URL and OPENAI_MODEL, or ANTHROPIC_BASE_URL
and ANTHROPIC_MODEL, send that key to another address and choose its model.
For a server of your own, set MINI_HERMES_BASE_URL and MINI_HERMES_MODEL.
Settings are in ~/.mini-hermes/settings.json.
Exit codes: 0 done, 1 failed or out of budget, 2 bad usage, 130 interrupted.`;

const PROVIDERS =
  "deepseek, openai, anthropic, openrouter, gemini, qwen, kimi, glm, minimax, siliconflow, ollama, llama.cpp or hermes";

/** The editor owns stdout, and chooses the session. */
const NOT_WITH_ACP = ["json", "listTools", "print", "repl", "session", "continue"];

/** Returns the flags, or an exit code if there is nothing to run: after `--help`, or after a usage error. */
export function parseFlags(argv: string[]): Flags | number {
  const command = defineFlags();
  try {
    command.parse(argv, { from: "user" });
    const words = command.args.filter((word) => word !== "-");
    const flags = command.opts<Flags>();
    if (flags.repl && command.args.length) command.error("error: --repl takes no prompt. Type it in the REPL.");
    if (flags.acp && command.args.length) command.error("error: --acp takes no prompt. Type it in the editor.");
    return { ...flags, prompt: words.length ? words.join(" ") : undefined, waitForStdin: command.args.includes("-") };
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return 0;
    if (argv.includes("--json"))
      process.stdout.write(resultLine({ error: { kind: "config", message: error.message } }));
    return 2;
  }
}

function defineFlags(): Command {
  return new Command("mini-hermes")
    .description("A coding agent. With a prompt or piped input it runs one turn; otherwise it opens the REPL.")
    .argument("[prompt...]", "what to do; add - to wait for slow piped input")
    .optionsGroup("Model:")
    .option("--provider <name>", PROVIDERS, nonEmpty)
    .option("--model <name>", "the model's name", nonEmpty)
    .option("--base-url <url>", "the address of any compatible server", nonEmpty)
    .addOption(new Option("--api <format>", "the server's wire format").choices(["chat", "responses", "messages"]))
    .option("--max-steps <n>", "model calls in a turn (default: 90)", wholeNumberUpTo(1e9))
    .option("--context-window <n>", "the model's window, in tokens", wholeNumberUpTo(1e9))
    .option("--no-stream", "wait for whole replies")
    .optionsGroup("Sessions:")
    .addOption(new Option("--session <id>", "open that session, or create it").argParser(nonEmpty))
    .addOption(new Option("-c, --continue", "resume the project's latest session").conflicts("session"))
    .addOption(new Option("--new", "start the REPL in a new session").conflicts(["session", "continue"]))
    .optionsGroup("Permissions:")
    .option("-y, --yes", "allow calls and approve plans without asking")
    .option("--allow-destructive", "treat sudo, rm -rf and the like as ordinary")
    .option("--restricted", "confine the file tools to the project")
    .option("--allow-tool <rule>", "never ask about a tool, or calls like 'bash(npm test *)' (repeatable)", collect)
    .option("--ask-tool <rule>", "always ask about a tool, or about such calls (repeatable)", collect)
    .optionsGroup("Layers:")
    .option("--step <1..7>", "use only the layers up to that step of the path", wholeNumberUpTo(7))
    .option("--skills-dir <dir>", "load the skills in that folder (repeatable)", collect)
    .option("--no-skills", "load no skills")
    .option("--self-author", "let the model draft skills; see /drafts")
    .option("--plan", "start in plan mode")
    .addOption(new Option("--plan-mode <kind>", "enforce plan mode, or only ask for it").choices(["hard", "soft"]))
    .option("--agent-ignore <file>", "more path rules (repeatable)", collect)
    .option("--strict-ignore", "refuse shell commands if there is no sandbox")
    .option("--no-memory", "turn long-term memory off")
    .option("--mcp-config <file>", "more MCP servers (repeatable)", collect)
    .optionsGroup("General:")
    .option("-C, --cwd <dir>", "work in that folder", nonEmpty)
    .option("--list-tools", "list the tools; needs no key")
    .option("-p, --print", "run one turn and exit; the default with a prompt")
    .addOption(new Option("--repl", "open the REPL even on piped input").conflicts(["json", "listTools", "print"]))
    .addOption(new Option("--acp", "serve an editor through the Agent Client Protocol").conflicts(NOT_WITH_ACP))
    .option("-v, --verbose", "show each request's new messages and token use")
    .option("--json", "print one event a line; the last is the result")
    .version(manifest.version, "--version", "print the version")
    .helpOption("-h, --help", "print this help")
    .addHelpText("after", HELP_FOOTER)
    .showHelpAfterError("See mini-hermes --help. A prompt that starts with a dash goes after --.")
    .exitOverride();
}

/** Refuses an empty value. `--model "$UNSET"` is a mistake, and should not select the default model. */
function nonEmpty(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError("It is empty.");
  return value;
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, nonEmpty(value)];
}

function wholeNumberUpTo(max: number): (value: string) => number {
  return (value) => {
    if (/^[1-9]\d*$/.test(value) && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${max.toLocaleString("en")}.`);
  };
}
