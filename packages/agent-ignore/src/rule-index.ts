/**
 * Finds the rules over a path without trying each in turn: a search asks about every file that it meets.
 *
 * All patterns share one tree with a character on each edge, and a path is read along every branch
 * that fits at once. Nothing backtracks, so no pattern can make it hang.
 */
import { posix } from "node:path";
import { fold, inSet } from "./glob.ts";
import type { Rule } from "./rules.ts";

export interface RuleIndex {
  /** The rules for this absolute path and for the folders above it. */
  match(path: string): Rule[];
  /** Whether a further rule could match something below this folder. */
  reaches(folder: string): boolean;
}

interface Node {
  /** By character, or by wildcard. */
  letters: Map<string, Node>;
  wildcards: Map<string, Node>;
  /** `*` takes any number of characters, and `**` any number of whole names. */
  loop?: "*" | "**";
  rules: Rule[];
}

/** How far a path has come: the branches still open, and the rules met on the way. */
interface Position {
  nodes: Node[];
  rules: Rule[];
  /** Where each name that has been tried leads from here. */
  next: Map<string, Position>;
}

const MOST_STEPS_KEPT = 100_000;

export function indexRules(rules: Rule[]): RuleIndex {
  const top = newNode();
  for (const rule of rules) {
    insert(top, rule, /\[[^\]]+\]|./gsu);
    // "app/[id]" is a set of letters to a shell, and a folder to a web framework. It is both here.
    if (rule.glob.includes("[")) insert(top, rule, /./gsu);
  }

  const newStart = (): Position => ({ nodes: withLoops([top]), rules: top.rules, next: new Map() });
  let start = newStart();
  let steps = 0;

  function at(path: string): Position {
    if (steps > MOST_STEPS_KEPT) [start, steps] = [newStart(), 0];
    let position = start;
    for (const name of posix.resolve("/", path).split("/").filter(Boolean)) {
      if (position.nodes.length === 0) break;
      let next = position.next.get(name);
      if (!next) {
        next = enter(position, name);
        position.next.set(name, next);
        steps++;
      }
      position = next;
    }
    return position;
  }

  return {
    match: (path) => at(path).rules,
    reaches: (folder) => at(folder).nodes.some((node) => node.letters.size + node.wildcards.size > 0),
  };
}

function insert(top: Node, rule: Rule, token: RegExp): void {
  let node = top;
  for (const name of fold(rule.base).split("/").filter(Boolean)) {
    for (const letter of `${name}/`) node = child(node.letters, letter);
  }
  for (const name of fold(rule.glob).split("/").filter(Boolean)) {
    const parts = name === "**" ? ["**"] : (`${name.replace(/\*+/g, "*")}/`.match(token) ?? []);
    for (const part of parts) {
      node = child(/^(\*|\?|\[.)/s.test(part) ? node.wildcards : node.letters, part);
      if (part === "*" || part === "**") node.loop = part;
    }
  }
  if (!node.rules.includes(rule)) node.rules.push(rule);
}

/** A rule ends after a "/", which is why `secret` does not match `secrets`. */
function enter(from: Position, name: string): Position {
  let nodes = from.nodes;
  for (const letter of fold(name)) nodes = follow(nodes, letter);

  const ends = nodes.flatMap((node) => node.letters.get("/") ?? []);
  const open = withLoops([...ends, ...from.nodes.filter((node) => node.loop === "**")]);
  // Under `**` most names change nothing, so one answer for "index.js" serves every folder.
  if (ends.length === 0 && open.length === from.nodes.length) return from;
  return { nodes: open, rules: [...new Set([...from.rules, ...ends.flatMap((node) => node.rules)])], next: new Map() };
}

function follow(nodes: Node[], letter: string): Node[] {
  const next: Node[] = [];
  for (const node of nodes) {
    if (node.loop === "*") reach(node, next);
    reach(node.letters.get(letter), next);
    for (const [wildcard, target] of node.wildcards) {
      if (wildcard === "?" || (wildcard[0] === "[" && inSet(wildcard, letter))) reach(target, next);
    }
  }
  return next;
}

function reach(node: Node | undefined, reached: Node[]): void {
  if (!node || reached.includes(node)) return;
  reached.push(node);
  reach(node.wildcards.get("*"), reached);
}

/** A loop may also take nothing, so to be just before one is to be in it. */
function withLoops(nodes: Node[]): Node[] {
  const all = new Set(nodes);
  for (const node of all) all.add(node.wildcards.get("*") ?? node).add(node.wildcards.get("**") ?? node);
  return [...all];
}

function child(edges: Map<string, Node>, key: string): Node {
  const node = edges.get(key) ?? newNode();
  edges.set(key, node);
  return node;
}

function newNode(): Node {
  return { letters: new Map(), wildcards: new Map(), rules: [] };
}
