/** The `code` block: a copy of our source, under a caption that links to it. */
import { excerpt, fenced, languageOf } from "../regions.ts";
import { relativeLink } from "../site/routes.ts";
import { textFor } from "../text/languages.ts";

/** `place` is a file, or `file#name` for a region or a declaration. */
export function codeBlock(place: string, page: string): string {
  const [path = "", name] = place.split("#");
  return `${codeCaption(place, page)}\n\n${fenced(excerpt(path, name).text, languageOf(path))}`;
}

export function codeCaption(place: string, page: string): string {
  const [path = "", name] = place.split("#");
  const link = relativeLink(page, path);
  if (!name) return `[\`${path}\`](${link})`;
  const { first, last } = excerpt(path, name);
  const text = textFor(page).excerpt;
  return `[${text.caption(`\`${path}\``, text.lines(first, last))}](${link}#L${first}-L${last})`;
}

/** Splits what a block's opening comment says at its spaces, except those between double quotes. */
export const wordsOf = (order: string): string[] => order.match(/(?:"[^"]*"|\S)+/g) ?? [];

/** Inline code that may itself hold backticks. */
export function inlineCode(text: string): string {
  return text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``;
}
