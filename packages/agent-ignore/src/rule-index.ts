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
}

const MOST_PATHS_KEPT = 10_000;

export function indexRules(rules: Rule[]): RuleIndex {
  const top = newNode();
  for (const rule of rules) {
    insert(top, rule, /\[[^\]]+\]|./gsu);
    // "app/[id]" is a set of letters to a shell, and a folder to a web framework. It is both here.
    if (rule.glob.includes("[")) insert(top, rule, /./gsu);
  }

  // The files of one folder share all the work but their own names.
  const known = new Map<string, Position>();
  function at(path: string): Position {
    if (path === "/") return { nodes: withLoops([top]), rules: top.rules };
    const position = known.get(path) ?? enter(at(posix.dirname(path)), posix.basename(path));
    if (known.size >= MOST_PATHS_KEPT) known.clear();
    known.set(path, position);
    return position;
  }

  return {
    match: (path) => (known.get(path) ?? at(posix.resolve("/", path))).rules,
    reaches: (folder) =>
      at(posix.resolve("/", folder)).nodes.some((node) => node.letters.size + node.wildcards.size > 0),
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
  if (from.nodes.length === 0) return from;
  let nodes = from.nodes;
  for (const letter of fold(name)) nodes = follow(nodes, letter);

  const ends = nodes.flatMap((node) => node.letters.get("/") ?? []);
  const met = ends.flatMap((node) => node.rules);
  return {
    nodes: withLoops([...ends, ...from.nodes.filter((node) => node.loop === "**")]),
    rules: met.length > 0 ? [...new Set([...from.rules, ...met])] : from.rules,
  };
}

function follow(nodes: Node[], letter: string): Node[] {
  const next: Node[] = [];
  const reach = (node: Node | undefined): void => {
    if (!node || next.includes(node)) return;
    next.push(node);
    reach(node.wildcards.get("*"));
  };
  for (const node of nodes) {
    if (node.loop === "*") reach(node);
    reach(node.letters.get(letter));
    for (const [wildcard, target] of node.wildcards) {
      if (wildcard === "?" || (wildcard[0] === "[" && inSet(wildcard, letter))) reach(target);
    }
  }
  return next;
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
