/**
 * Finds the rules that match a path without trying each rule in turn, because a search asks about every file.
 *
 * All patterns are stored in one trie, a tree with one character on each edge. We run it as a non-deterministic
 * finite automaton: a path follows every edge that fits at the same time. Nothing backtracks, so no pattern can
 * make it hang. The documentation site runs this file in the browser, so it may import only `node:path`.
 *
 * Patterns may use `*`, `?`, `[a-z]`, `[!a-z]`, and `**` for any number of folders.
 */
import { posix } from "node:path";
import type { Rule } from "../rules.ts";

export interface RuleIndex {
  /** The rules that match this absolute path or a folder above it. */
  match(path: string): Rule[];
  /** Whether any other rule could match something below this folder. */
  reaches(folder: string): boolean;
}

interface Node {
  /** The edges for literal characters. */
  letters: Map<string, Node>;
  /** The edges for `*`, `**`, `?` and sets such as `[a-z]`. */
  wildcards: Map<string, Node>;
  /** Set on a node that loops back to itself: `*` takes any characters, and `**` takes any whole names. */
  loop?: "*" | "**";
  rules: Rule[];
}

/** The state after part of a path: the nodes that could still match, and the rules that have matched so far. */
interface Position {
  nodes: Node[];
  rules: Rule[];
  /** A cache of the position that each name leads to from here. */
  next: Map<string, Position>;
}

const MAX_CACHED_POSITIONS = 100_000;

export function indexRules(rules: Rule[]): RuleIndex {
  const top = newNode();
  for (const rule of rules) {
    insert(top, rule, /\[[^\]]+\]|./gsu);
    // In a shell, "app/[id]" means app/i or app/d. In a web framework it is a folder's name. We match both.
    if (rule.glob.includes("[")) insert(top, rule, /./gsu);
  }

  const newStart = (): Position => ({ nodes: withLoops([top]), rules: top.rules, next: new Map() });
  let start = newStart();
  let cachedCount = 0;

  function positionOf(path: string): Position {
    if (cachedCount > MAX_CACHED_POSITIONS) {
      start = newStart();
      cachedCount = 0;
    }
    let position = start;
    for (const name of posix.resolve("/", path).split("/").filter(Boolean)) {
      if (position.nodes.length === 0) break;
      let next = position.next.get(name);
      if (!next) {
        next = readName(position, name);
        position.next.set(name, next);
        cachedCount++;
      }
      position = next;
    }
    return position;
  }

  return {
    match: (path) => positionOf(path).rules,
    reaches: (folder) => positionOf(folder).nodes.some((node) => node.letters.size + node.wildcards.size > 0),
  };
}

function insert(top: Node, rule: Rule, token: RegExp): void {
  let node = top;
  for (const name of rule.base.split("/").filter(Boolean).map(foldName)) {
    for (const letter of `${name}/`) node = childNode(node.letters, letter);
  }
  for (const name of foldName(rule.glob).split("/").filter(Boolean)) {
    const parts = name === "**" ? ["**"] : (`${name.replace(/\*+/g, "*")}/`.match(token) ?? []);
    for (const part of parts) {
      node = childNode(/^(\*|\?|\[.)/s.test(part) ? node.wildcards : node.letters, part);
      if (part === "*" || part === "**") node.loop = part;
    }
  }
  if (!node.rules.includes(rule)) node.rules.push(rule);
}

/** Reads one name of a path. A rule ends only after a "/", which is why `secret` does not match `secrets`. */
function readName(from: Position, name: string): Position {
  let nodes = from.nodes;
  for (const letter of foldName(name)) nodes = readLetter(nodes, letter);

  const ends = nodes.flatMap((node) => node.letters.get("/") ?? []);
  const open = withLoops([...ends, ...from.nodes.filter((node) => node.loop === "**")]);
  // Under `**` most names change nothing. Returning the same position lets all folders share one cache.
  if (ends.length === 0 && open.length === from.nodes.length) return from;
  return { nodes: open, rules: [...new Set([...from.rules, ...ends.flatMap((node) => node.rules)])], next: new Map() };
}

function readLetter(nodes: Node[], letter: string): Node[] {
  const next: Node[] = [];
  for (const node of nodes) {
    if (node.loop === "*") addNode(node, next);
    addNode(node.letters.get(letter), next);
    for (const [wildcard, target] of node.wildcards) {
      if (wildcard === "?" || (wildcard[0] === "[" && inSet(wildcard, letter))) addNode(target, next);
    }
  }
  return next;
}

function addNode(node: Node | undefined, reached: Node[]): void {
  if (!node || reached.includes(node)) return;
  reached.push(node);
  addNode(node.wildcards.get("*"), reached);
}

/** `*` and `**` may also match nothing, so the node after such an edge is reached without reading anything. */
function withLoops(nodes: Node[]): Node[] {
  const all = new Set(nodes);
  for (const node of all) all.add(node.wildcards.get("*") ?? node).add(node.wildcards.get("**") ?? node);
  return [...all];
}

function childNode(edges: Map<string, Node>, key: string): Node {
  const node = edges.get(key) ?? newNode();
  edges.set(key, node);
  return node;
}

function newNode(): Node {
  return { letters: new Map(), wildcards: new Map(), rules: [] };
}

/** Some disks ignore letter case, the encoding of accents, and invisible characters. We ignore them on every disk. */
export function foldName(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  // Going through upper case makes "ß" equal to "ss".
  const lowerCase = text.toLowerCase().toUpperCase().toLowerCase();
  return lowerCase
    .replaceAll("ς", "σ")
    .replace(/\p{Cf}/gu, "")
    .normalize();
}

/** Whether a set such as `[a-z_]` or `[!0-9]` matches this character. */
function inSet(set: string, character: string): boolean {
  const isNegated = /^\[[!^]/.test(set);
  const ranges = [...set.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)];
  const isListed = ranges.some(([, first = "", last = first]) => first <= character && character <= last);
  return isListed !== isNegated;
}
