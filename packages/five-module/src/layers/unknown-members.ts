/** A layer with `gaurd` in place of `guard` would load and protect nothing, so we tell the user about such members. */
import type { Layer } from "../layer-hooks.ts";
import type { Session } from "../types/session.ts";

/** A record, so that the compiler notices when Layer gains a member. */
const MEMBERS: Record<keyof Layer, true> = {
  name: true,
  tools: true,
  commands: true,
  prompt: true,
  guard: true,
  beforeTool: true,
  visible: true,
  wrapCommand: true,
  open: true,
  beforeTurn: true,
  afterTool: true,
  beforeAnswer: true,
  afterTurn: true,
  close: true,
  status: true,
  readableFolders: true,
  beforeChild: true,
  afterUndo: true,
  sessionDeleted: true,
};

export function warnOfUnknownMembers(layer: Layer, session: Session): void {
  const prototype: object = Object.getPrototypeOf(layer) ?? Object.prototype;
  const isClass = prototype !== Object.prototype;
  const members = {
    ...(isClass && Object.getOwnPropertyDescriptors(prototype)),
    ...Object.getOwnPropertyDescriptors(layer),
  };

  for (const [name, { value }] of Object.entries(members)) {
    if (Object.hasOwn(MEMBERS, name)) continue;
    const meant = Object.keys(MEMBERS).find((member) => looksLike(name, member));
    // A layer may keep data of its own, and a class has helper methods. Neither of those is a mistake.
    const isUnknownHook = typeof value === "function" && !isClass;
    if (!meant && !isUnknownHook) continue;
    const advice = meant ? `Did you mean "${meant}"?` : `A layer can have: ${Object.keys(MEMBERS).join(", ")}.`;
    session.notice(`The ${layer.name} layer has a member "${name}", which the agent never uses. ${advice}`);
  }
}

/** Whether two names have the same letters in any order and case, give or take one letter. */
function looksLike(typed: string, member: string): boolean {
  const unmatched = [...member.toLowerCase()];
  let extra = 0;
  for (const letter of typed.toLowerCase()) {
    const index = unmatched.indexOf(letter);
    if (index < 0) extra++;
    else unmatched.splice(index, 1);
  }
  return typed[0]?.toLowerCase() === member[0] && extra <= 1 && unmatched.length <= 1;
}
