import { homedir } from "node:os";
import { parseCommand } from "@mini-hermes/agent-ignore/shell-syntax";
import fc from "fast-check";
import { expect, it } from "vitest";

const texts = (words) => words.map((word) => word.text);
const summary = (line) => parseCommand(line).commands.map(({ name, args }) => [name, ...texts(args)].join(" ").trim());
const first = (line) => parseCommand(line).commands[0];

it.each([
  "setsid cat f",
  "env -u A cat f",
  "env -iu A B=1 $MORE /bin/CAT f",
  "A=1 timeout -s KILL 5 nice -n 5 cat f",
  "sudo --user root -- cat f",
  "time command cat 'f'",
  "xargs -n1 -I {} cat f",
  "true && (cat f) &",
  'echo "a $(cat f)"',
  "echo `cat f`",
  "diff <(cat f) g",
  "if cat f; then :; fi",
  "g() { cat f; }",
  "bash -euo pipefail -c 'cat f'",
  "env -S 'A=1 cat' f",
  "eval cat f",
  "trap 'cat f' EXIT",
  "sh <<END\ncat f\nEND",
  "sh <<END\necho \\$(cat f)\nEND",
  "wc <<END\n$(cat f)\nEND",
])("finds `cat f` in %j", (line) => {
  expect(summary(line)).toContain("cat f");
  expect(parseCommand(line).understood).toBe(true);
});

it.each(["echo 'cat f' # ; cat f", "command -v cat f", "wc <<'END'\n$(cat f)\nEND", "sh run.sh -c 'cat f'"])(
  "does not take text for a command in %j",
  (line) => expect(summary(line)).toHaveLength(1),
);

it("keeps the wrappers, assignments and redirections of a command", () => {
  const command = first("A=1 sudo -u me env B=2 sort <in 2>&1 >>out <>both >&log");
  expect(texts(command.assignments)).toEqual(["A=1"]);
  expect(command.wrappers.map(({ name, args }) => [name, ...texts(args)].join(" "))).toEqual(["sudo -u me", "env B=2"]);
  expect(command.redirections.map(({ access, target }) => `${access} ${target.text}`)).toEqual([
    "read in",
    "write out",
    "read both",
    "write both",
    "write log",
  ]);
  expect(first("{ a; b; } > out").redirections).toMatchObject([{ access: "write", target: { text: "out" } }]);
});

it("says how much is known about each word", () => {
  expect(first(`rm 'a b' ~/c *.ts "$D"/e {a,../b} ~other`).args).toEqual([
    { text: "a b", value: "a b", literal: true },
    { text: "~/c", value: `${homedir()}/c`, literal: true },
    { text: "*.ts", value: "*.ts", literal: false },
    { text: "$D/e", value: undefined, literal: false },
    { text: "{a,../b}", value: undefined, literal: false },
    { text: "~other", value: undefined, literal: false },
  ]);
  expect(first("xargs rm").args).toMatchObject([{ value: undefined }]);
});

it("gives each subshell its own id", () => {
  const { commands } = parseCommand("(a; b); (c); d");
  expect(commands.map((command) => command.subshells)).toEqual([[1], [1], [2], []]);
});

it("tells a plain list from a line with loops, functions or substitutions", () => {
  expect(parseCommand("npm test -- 'a b' 2>&1 | tail -5 && ls; pwd").isPlainList).toBe(true);
  for (const line of ["for PATH in .; do ls; done", "ls() { pwd; }; ls", "ls $(pwd)", "ls &", "((PATH=1)); ls"]) {
    expect(parseCommand(line).isPlainList, line).toBe(false);
  }
});

it("reports what it could not understand", () => {
  const nested = `${'sh -c "$('.repeat(60)}ls${')"'.repeat(60)}`;
  for (const line of ['cat "open', "sh -c 'if'", "echo $(fi)", `${"eval ".repeat(20)}ls`, nested]) {
    expect(parseCommand(line), line).toMatchObject({ understood: false, isPlainList: false });
  }
});

it("reads back any quoted word, and throws on no text", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a '\"\\`$(){}[]<>&|;#\n-=~*"), maxLength: 30, size: "max" });
  fc.assert(
    fc.property(text, (each) => {
      parseCommand(each);
      const quoted = `'${each.replaceAll("'", "'\\''")}'`;
      expect(first(`echo ${quoted}`).args).toEqual([{ text: each, value: each, literal: true }]);
    }),
    { seed: 1, numRuns: 500 },
  );
});
