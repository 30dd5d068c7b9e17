/** Colours, and the formats of numbers and tables. */
import { inspect } from "node:util";
import { oneLine } from "@mini-hermes/core-loop/parts";
import type { Usage } from "@mini-hermes/five-module";

const COLOURS = ["red", "green", "yellow", "magenta", "cyan"] as const;
const STYLES = [...COLOURS, "bold", "dim", "italic", "underline", "strikethrough"] as const;

export type Style = Record<(typeof STYLES)[number], (text: string) => string>;

/** We don't use `util.styleText`, because on Node 20 it ignores NO_COLOR and colours output that is not a terminal. */
export function styleFor(stream: NodeJS.WriteStream): Style {
  const isOn = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const paints = STYLES.map((name) => {
    const [on, off] = inspect.colors[name] ?? [];
    return [name, (text: string) => (isOn ? text.replace(/^.+$/gm, (line) => `\x1b[${on}m${line}\x1b[${off}m`) : text)];
  });
  return Object.fromEntries(paints);
}

/** The start of a text on one line, for a list or a heading. It does not scan the whole of a long text. */
export function excerpt(text: string, maxLength = 100): string {
  return oneLine(text.trimStart().slice(0, maxLength * 8), maxLength);
}

export function tokens(count: number): string {
  if (count < 1000) return String(count);
  return count < 999_950 ? `${(count / 1000).toFixed(1)}k` : `${(count / 1e6).toFixed(1)}M`;
}

export function usageText({ input, output, cached }: Usage): string {
  const share = cached ? ` (${Math.round((100 * cached) / input)}% cached)` : "";
  return `${tokens(input)} in${share}, ${tokens(output)} out`;
}

/** A cheap model costs a fraction of a cent for a turn, so small amounts get more digits. */
export function dollars(amount: number): string {
  if (amount > 0 && amount < 0.0001) return "<$0.0001";
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Lays rows out as a table, with two spaces between the columns. */
export function columns(rows: string[][]): string {
  const widthOf = (at: number): number => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, at) => widthOf(at)) ?? [];
  const line = (row: string[]): string => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}
