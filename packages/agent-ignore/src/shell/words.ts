/** Cuts shell text into simple commands and their words. It runs nothing, so it expands nothing. */

export interface SimpleCommand {
  words: string[];
  /** Files after `<`, and after `>` or `>>`. */
  reads: string[];
  writes: string[];
  /** Here-documents. */
  input: string[];
  /** How many parentheses are open around it. */
  depth: number;
}

const TOKEN =
  /(?<blank>[ \t]+|\\\n|#.*)|(?<redirect>&>>?|\d*(?:<<<|<<-?|<>|[<>]&|>>|>\||[<>])(?!\())|(?<end>[$<>]?\(|[\n;&|)`])|(?<word>(?:'[^']*'?|"(?:\\[\s\S]|[^"\\])*"?|\\[\s\S]?|\$(?!\()|[^ \t\n;&|()<>`'"\\$]+)+)/y;

export function splitCommands(text: string): SimpleCommand[] {
  const token = new RegExp(TOKEN);
  let current = newCommand(0);
  const commands = [current];
  let redirect = "";
  let documents: { mark: string; command: SimpleCommand }[] = [];

  for (let match = token.exec(text); match; match = token.exec(text)) {
    const { redirect: operator, end, word } = match.groups ?? {};
    if (operator) redirect = operator;
    if (word) {
      const value = unquote(word);
      if (!redirect) current.words.push(value);
      else if (redirect.endsWith("<<<")) current.input.push(value);
      else if (redirect.includes("<<")) documents.push({ mark: value, command: current });
      else if (!redirect.endsWith("&") || !/^[\d-]+$/.test(value)) {
        if (redirect.includes("<")) current.reads.push(value);
        if (redirect.includes(">")) current.writes.push(value);
      }
      redirect = "";
      // Double quotes do not stop a substitution.
      const inner = /^[^']*"/.test(word) ? word.matchAll(/(?<!\\)(?:\$\(([^()]*)\)|`([^`]*)`)/g) : [];
      for (const [, a, b] of inner) commands.push(...splitCommands(`${"(".repeat(current.depth + 1)}${a ?? b}`));
    }
    if (end === "\n") {
      for (const { mark, command } of documents) token.lastIndex = readDocument(text, token.lastIndex, mark, command);
      documents = [];
    }
    if (end) {
      current = newCommand(Math.max(0, current.depth + Number(end.endsWith("(")) - Number(end === ")")));
      commands.push(current);
      redirect = "";
    }
  }
  return commands;
}

/** Returns where the text goes on after the document's closing line. */
function readDocument(text: string, start: number, mark: string, command: SimpleCommand): number {
  let at = start;
  while (at < text.length) {
    const newline = text.indexOf("\n", at);
    const line = text.slice(at, newline < 0 ? undefined : newline);
    if (line.trim() === mark) {
      command.input.push(text.slice(start, at));
      return at + line.length;
    }
    at += line.length + 1;
  }
  // With no closing line this may be a shift, as in $((1 << 2)). The lines after it are commands then.
  return start;
}

function unquote(word: string): string {
  return word.replace(
    /\$?'([^']*)'?|"((?:\\[\s\S]|[^"\\])*)"?|\\([\s\S]?)/g,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped?.replace("\n", "") ?? "",
  );
}

function newCommand(depth: number): SimpleCommand {
  return { words: [], reads: [], writes: [], input: [], depth };
}
