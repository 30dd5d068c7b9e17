/** What the person reads: `/ignore <path>`, and which protection the shell has. */
import { existsSync, statSync } from "node:fs";
import { realPath } from "@mini-hermes/five-module/layer";
import type { RuleBook } from "./rule-book.ts";
import { RIGHTS, type Right, type Rule } from "./rules.ts";
import type { Sandbox } from "./shell/sandbox.ts";
import { cite, takenBy, verdict } from "./verdict.ts";

const MEANINGS: Record<"file" | "folder", Record<Right, string>> = {
  file: { R: "read it", W: "create, change or remove it", X: "run it" },
  folder: { R: "list it and read what is in it", W: "change what is in it", X: "enter it and run what is in it" },
};

export function explainPath(path: string, { index }: RuleBook): string {
  const real = realPath(path);
  const found = verdict(index, path, real);
  const meanings = MEANINGS[existsSync(real) && statSync(real).isDirectory() ? "folder" : "file"];
  const rights = RIGHTS.map((right) => {
    const rule = takenBy(found, right);
    return `  ${right}  ${rule ? `may not ${meanings[right]}, by ${cite(rule)}` : `may ${meanings[right]}`}`;
  });
  return [
    `${path}${real === path ? "" : ` (really ${real})`}: ${found.rights || "no rights"}`,
    ...rights,
    found.rules.length > 0 ? "Rules that match:" : "No rule matches.",
    ...listRules(found.rules),
  ].join("\n");
}

export function listRules(rules: Rule[]): string[] {
  return [...new Set(rules.map(({ text, file, line }) => `  ${text}  (${line ? `${file}:${line}` : "built in"})`))];
}

export function describeRules({ written, removed }: RuleBook): string {
  const files = [...new Set(written.map((rule) => rule.file))].join(", ");
  const stale = removed > 0 ? ` ${removed} removed, but in force until /ignore --reload.` : "";
  return `AgentIgnore: ${written.length} ${written.length === 1 ? "rule" : "rules"} from ${files}.${stale}`;
}

export function describeShell(sandbox: Sandbox, strict: boolean): string {
  if (sandbox.works)
    return "The shell runs in bubblewrap: the kernel enforces R and W, and X is checked in a command's text.";
  if (strict) return `The shell is refused: strict mode needs the sandbox, and ${sandbox.why}.`;
  return `Shell protection is best effort (${sandbox.why}): only paths spelled out in a command are checked.`;
}
