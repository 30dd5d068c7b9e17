/**
 * A to-do list that the model keeps while it works on a task with several steps.
 *
 * It is a complete layer in one file: a tool, stored state, a note, a hook that sends the model back to work,
 * and a slash command.
 */
import { type Layer, oneLine, perSession, type Session, type Turn, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";

// #region item
const Item = z.object({ text: z.string().min(1).max(200), status: z.enum(["pending", "in_progress", "done"]) });
type Item = z.output<typeof Item>;
// #endregion item

const MARKS = { pending: "[ ]", in_progress: "[>]", done: "[x]" };

/** The list itself is in `session.state`, which is stored with the session. These two flags need not be. */
const thisTurn = perSession(() => ({ usedList: false, wasReminded: false }));

export function todos(): Layer {
  return {
    name: "todos",
    tools: [todoTool],
    commands: [
      { name: "todos", description: "Show the to-do list", run: (_, { session }) => format(itemsOf(session)) },
    ],
    beforeTurn({ session }) {
      Object.assign(thisTurn(session), { usedList: false, wasReminded: false });
      pinOpenItems(session);
    },
    beforeAnswer: remindOnce,
    status: (session) => (hasOpenItems(session) ? format(itemsOf(session)) : ""),
  };
}

const todoTool = tool({
  name: "todo",
  description: "Track a task of 3+ steps. Send the whole list each time; update it as you finish each step.",
  parameters: z.object({ items: z.array(Item).max(50) }),
  // It touches none of the user's files, so it needs no approval and works in plan mode.
  effects: () => [],
  // Compression keeps this result for the rest of the turn.
  keepResult: true,
  run({ items }, { session }) {
    // A child agent shares its parent's state, and must not replace the parent's list.
    if (session.depth === 0) {
      session.state.set("todos.items", items);
      thisTurn(session).usedList = true;
    }
    return format(items);
  },
});

/** Compression may summarise the results of earlier turns. It never summarises a pinned note. */
function pinOpenItems(session: Session): void {
  const list = hasOpenItems(session) ? format(itemsOf(session)) : undefined;
  if (list === session.state.get("todos.pinned") && (!list || session.hasNote("todos"))) return;

  session.state.set("todos.pinned", list);
  const text = list ? `Your to-do list is now:\n${list}` : "Your to-do list has no open items now.";
  session.note({ origin: "todos", text, pinned: true });
}

/** Only once in a turn, because the model may have a good reason to stop, such as a question for the user. */
function remindOnce({ session }: Turn): string | undefined {
  const turn = thisTurn(session);
  if (session.depth > 0 || !turn.usedList || turn.wasReminded || !hasOpenItems(session)) return undefined;
  turn.wasReminded = true;
  const advice = "Finish them, update the list, or tell the user why you are stopping.";
  return `Your to-do list still has open items. ${advice}\n${format(itemsOf(session))}`;
}

function itemsOf(session: Session): Item[] {
  return session.state.get<Item[]>("todos.items") ?? [];
}

function hasOpenItems(session: Session): boolean {
  return itemsOf(session).some(({ status }) => status !== "done");
}

function format(items: Item[]): string {
  return items.map(({ text, status }) => `${MARKS[status]} ${oneLine(text)}`).join("\n") || "The to-do list is empty.";
}
