/** Text is measured in terminal columns, because a Chinese character takes two. */
import { eastAsianWidth } from "get-east-asian-width";

const CLOSING = /[，。、；：？！）】》〉」』”’]/;
const OPENING = /[（【《〈「『“‘]/;
/** These may start or end a line of English, as in `grep word .`, but they stay with a Chinese neighbour. */
const ASCII_CLOSING = /[,.;:?!)\]}>"'…]/;
const ASCII_OPENING = /[([{<"']/;

const columnsOf = (character: string): number => eastAsianWidth(character.codePointAt(0) ?? 0);

/** What must be added to `text` for it to take `width` columns. */
export function padding(text: string, width: number, fill = " "): string {
  const taken = [...text].reduce((sum, character) => sum + columnsOf(character), 0);
  return fill.repeat(Math.max(0, width - taken));
}

/** Breaks at spaces, beside a wide character, or inside a word that is longer than a line. */
export function wrap(text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const characters = [...paragraph];
    const lines: string[] = [];
    let start = 0;
    do {
      const end = endOfLine(characters, start, width);
      lines.push(characters.slice(start, end).join("").trimEnd());
      start = end;
      while (characters[start] === " ") start++;
    } while (start < characters.length);
    return lines;
  });
}

function endOfLine(characters: string[], start: number, width: number): number {
  let limit = start;
  let taken = 0;
  for (; limit < characters.length; limit++) {
    taken += columnsOf(characters[limit] ?? "");
    if (taken > width && limit > start) break;
  }
  if (limit === characters.length) return limit;

  const ends = Array.from({ length: limit - start }, (_, back) => limit - back);
  const allowed = ends.filter((end) => !splitsPunctuation(characters, end));
  return allowed.find((end) => isBetweenWords(characters[end - 1], characters[end])) ?? allowed[0] ?? limit;
}

/** In Chinese, no line may start with closing punctuation or end with opening punctuation. */
function splitsPunctuation(characters: string[], end: number): boolean {
  let [last, next] = [end - 1, end];
  while (characters[last] === " ") last--;
  while (characters[next] === " ") next++;
  return OPENING.test(characters[last] ?? "") || CLOSING.test(characters[next] ?? "");
}

function isBetweenWords(before = "", after = ""): boolean {
  if (after === " ") return true;
  if (ASCII_OPENING.test(before) || ASCII_CLOSING.test(after)) return false;
  return columnsOf(before) === 2 || columnsOf(after) === 2;
}
