/** Ways to put the reader's text into a message, for the catalogue of any language. */

/** Text from a program, on one line and cut to a length that can be read. */
export function quote(text: string): string {
  return JSON.stringify(text.length <= 300 ? text : `${text.slice(0, 200)} … ${text.slice(-80)}`);
}

/** A path as it must be typed in a shell. */
export function shellWord(path: string): string {
  return /^[\p{L}\p{N}_./-]+$/u.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
