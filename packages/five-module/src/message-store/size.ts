/** Every model has its own tokenizer. Four bytes a token is near enough for English, code and Chinese alike. */
export const BYTES_PER_TOKEN = 4;

export function sizeOf(values: unknown[]): number {
  return values.reduce<number>((sum, value) => sum + Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN, 0);
}
