/** Every sentence and label that the scripts write into a page. Another language has a file of the same shape. */
export const en = {
  /** The folder of `learn/stages` that holds this language's tasks. */
  language: "en",
  excerpt: {
    lines: (first: number, last: number) => (first === last ? `line ${first}` : `lines ${first} to ${last}`),
    caption: (file: string, lines: string) => `${file}, ${lines}`,
  },
  learn: {
    solution: (file: string, stage: string) => `${file} in the \`pnpm learn\` solution, at ${stage}`,
    stage: (number: number, title: string) => `Stage ${number}: ${title}`,
  },
  compare: {
    hermes: (version: string, file: string, lines: string) => `Compare with ${file} in Hermes ${version}, ${lines}.`,
    columns: ["Match", "Our line", "In Hermes"],
    list: (items: string[]) => items.join(", "),
  },
};

export type Text = typeof en;
