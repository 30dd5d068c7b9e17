/** Separates what the user typed from what they pasted, as far as punctuation can show it. */

/** Code fences, tagged blocks such as <stdin>, and quoted lines. */
const MARKED = /```[\s\S]*?(?:```|(?![\s\S]))|<([a-z][\w-]{0,30})\b[^<>]{0,200}>[\s\S]*<\/\1>|^ {0,3}>.*$/gim;
/** A colon that introduces something, unless it belongs to "Remember this:", or else an empty line. */
const START_OF_PASTE = /(?<!(?:remember|记住)(?: this| that)?)(?::\s|：)|\n\s*\n/i;
const MAX_TYPED_LENGTH = 2000;
/** Of a longer message, a model reads only the start and the end. */
const MAX_MESSAGE_LENGTH = 16_000;

export function withoutMarkedText(message: string): string {
  return message.replace(MARKED, "\n").trim();
}

/** The opening of a message, up to where pasted text could begin: "Summarise this mail" in "Summarise this mail: …". */
export function surelyTyped(message: string): string {
  const [opening = ""] = withoutMarkedText(shorten(message)).split(START_OF_PASTE, 1);
  return opening.length <= MAX_TYPED_LENGTH ? opening : "";
}

export function shorten(message: string): string {
  if (message.length <= MAX_MESSAGE_LENGTH) return message;
  const half = MAX_MESSAGE_LENGTH / 2;
  return `${message.slice(0, half)}\n[…]\n${message.slice(-half)}`.toWellFormed();
}
