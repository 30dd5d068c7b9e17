/** Every sentence and label that the scripts write into a page. Another language has a file of the same shape. */
export const en = {
  excerpt: {
    lines: (first: number, last: number) => (first === last ? `line ${first}` : `lines ${first} to ${last}`),
    caption: (file: string, lines: string) => `${file}, ${lines}`,
  },
  learn: {
    solution: (file: string, stage: string) => `${file} in the \`pnpm learn\` solution, at ${stage}`,
    stage: (number: number, title: string) => `Stage ${number}: ${title}`,
    listed: (stage: string, id: string) => `${stage} (${id})`,
  },
  compare: {
    hermes: (version: string, file: string, lines: string) => `Compare with ${file} in Hermes ${version}, ${lines}.`,
    columns: ["Match", "Our line", "In Hermes"],
    list: (items: string[]) => items.join(", "),
  },
  hermes: {
    licence: (version: string, copyright: string) => `Hermes Agent ${version}. ${copyright}. MIT licence.`,
    absent: "This copy of the site was built without Hermes' source. Follow the links to read it.",
  },
  loop: {
    columns: ["Module", "Lines", "Share"],
    leftOut: "Left out",
    inHermes: (lines: string) => `Hermes, ${lines}`,
    ours: (link: string) => `Ours: ${link}`,
    stepOne: (hermes: string, ours: string) => `Part of step 1's loop: ${hermes}. We write ${ours}.`,
  },
  map: {
    chapter: (address: string) => `Explained in [the chapter](${address}).`,
    sized: (links: string, lines: string) => `${links} (${lines} lines)`,
    symbolsIn: (symbols: string, file: string) => `${symbols} in ${file}`,
    noCounterpart: (origin: string, hasNearest: boolean) =>
      `**No counterpart.** ${origin}${hasNearest ? " The nearest thing:" : ""}`,
    onlyNearest: (link: string) => `None; nearest is ${link}`,
    pathColumns: ["Step", "The question it answers", "Lines: lesson / package", "In Hermes"],
  },
  route: {
    heading: "A short route",
    columns: ["Read this chapter", "until you reach", "Minutes"],
    total: (minutes: number, pace: number, skipped: string[]) =>
      `That is ${minutes} minutes, at ${pace} words a minute. The route skips these chapters: ${skipped.join("; ")}.`,
    skipsChapter: (route: string) => `[The short route](${route}) skips this chapter.`,
    skipsRest: (route: string, next: string) => `[The short route](${route}) skips the rest, and goes on to ${next}.`,
    ends: (route: string) => `[The short route](${route}) ends here.`,
  },
  demo: (command: string) => `From ${command}. The model's replies are scripted; the rest is real.`,
  picture: {
    title: (command: string) => `One scene of ${command}. `,
    label: "The model's replies are scripted. The tools, guards and files are real.",
  },
  size: (lesson: string, files: number, whole: string) =>
    `${lesson} lines in ${files} lesson files, ${whole} in the whole package`,
};

export type Text = typeof en;
