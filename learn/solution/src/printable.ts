// #from approval
/**
 * Removes the characters that control a terminal. With them, a model could hide a part of the question that the user
 * is about to answer.
 */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Control}\p{Bidi_Control}]/gu, "");
}
