/** Arithmetic by a small parser. The text comes from a model, so it is never handed to `eval`. */
import { z } from "zod";
import { tool } from "../types/tool.ts";

const MAX_LENGTH = 1_000;

const CONSTANTS = new Map(Object.entries({ pi: Math.PI, e: Math.E }));
const { sqrt, abs, round, floor, ceil, min, max, pow, exp, log, log2, log10, sin, cos, tan } = Math;
const FUNCTIONS = new Map<string, (...values: number[]) => number>(
  Object.entries({ sqrt, abs, round, floor, ceil, min, max, pow, exp, ln: log, log, log2, log10, sin, cos, tan }),
);

/** An operator with a higher `precedence` is applied first. */
const OPERATORS = new Map<string, { precedence: number; apply(a: number, b: number): number }>([
  ["+", { precedence: 1, apply: (a, b) => exact(a + b, a, b) }],
  ["-", { precedence: 1, apply: (a, b) => exact(a - b, a, b) }],
  ["*", { precedence: 2, apply: (a, b) => a * b }],
  ["/", { precedence: 2, apply: (a, b) => a / b }],
  ["%", { precedence: 2, apply: (a, b) => exact(a % b, a) }],
  ["^", { precedence: 3, apply: (a, b) => a ** b }],
]);
const SPELLINGS = new Map(Object.entries({ "**": "^", "×": "*", "÷": "/", "−": "-", π: "pi" }));

export const calculate = tool({
  name: "calculate",
  description: "Evaluate arithmetic: + - * / % ^, brackets, pi, sqrt, ln, sin, round, min, max.",
  parameters: z.object({ expression: z.string() }),
  effects: () => [],
  run({ expression }) {
    if (expression.length > MAX_LENGTH) throw new Error(`The expression is over ${MAX_LENGTH} characters. Split it.`);
    const value = evaluate(expression);
    if (!Number.isFinite(value)) throw new Error("The result is not a finite number. Check for a division by zero.");
    if (Number.isSafeInteger(value)) return String(value);
    // Fifteen digits hide the noise in 0.1 + 0.2. A larger number has lost digits, and must not look exact.
    const rounded = Number(value.toPrecision(15));
    return Math.abs(value) < 1e15 ? String(rounded) : `about ${rounded.toExponential()}`;
  },
});

/** Past 2^53 the last digits are gone, and they are all that a small difference or a remainder is made of. */
function exact(result: number, ...operands: number[]): number {
  const largest = Math.max(...operands.map(Math.abs));
  if (largest <= Number.MAX_SAFE_INTEGER || Math.abs(result) >= largest / 1000) return result;
  throw new Error("These numbers are too large for an exact answer here. Use a program with big integers.");
}

function evaluate(text: string): number {
  const found = text.toLowerCase().match(/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z]\w*|\*\*|\S/gu) ?? [];
  const tokens = found.map((token) => SPELLINGS.get(token) ?? token);
  const accept = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());
  const unexpected = (token: string | undefined): Error =>
    new Error(
      `${token ? `"${token}" is not expected there` : "The expression ends too early"}. Write it like 2 * (3 + sqrt(4)).`,
    );

  function expression(weakest: number): number {
    let value = operand();
    while (true) {
      const next = OPERATORS.get(tokens[0] ?? "");
      if (!next || next.precedence < weakest) return value;
      // 2^3^2 groups to the right, and 8-3-2 to the left.
      value = next.apply(value, expression(tokens.shift() === "^" ? next.precedence : next.precedence + 1));
    }
  }

  function operand(): number {
    if (accept("-")) return -expression(3);
    if (accept("+")) return expression(3);
    if (tokens[0] === "(") return bracketed(1, "A pair of brackets")[0] as number;

    const token = tokens.shift() ?? "";
    const apply = FUNCTIONS.get(token);
    if (apply) return apply(...bracketed(apply === min || apply === max ? undefined : apply.length, token));
    const value = CONSTANTS.get(token) ?? Number.parseFloat(/^[\d.]/.test(token) ? token : "");
    if (Number.isNaN(value)) throw unexpected(token);
    return value;
  }

  function bracketed(count: number | undefined, owner: string): number[] {
    if (!accept("(")) throw unexpected(tokens[0]);
    const values = [expression(1)];
    while (accept(",")) values.push(expression(1));
    if (!accept(")")) throw unexpected(tokens[0]);
    if (count && values.length !== count) throw new Error(`${owner} takes ${count} value(s), not ${values.length}.`);
    return values;
  }

  const value = expression(1);
  if (tokens.length) throw unexpected(tokens[0]);
  return value;
}
