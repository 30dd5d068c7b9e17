/**
 * The Chinese notes on the annotated loop and on the map. Their files hold only words. Every number, path and link
 * comes from the English file.
 */
import { exists, read } from "../repository.ts";
import { languageOfPage, translationOf } from "../text/languages.ts";
import { type AnnotatedLoop, LOOP_FILE, readLoop } from "./loop.ts";
import { type HermesMap, MAP_FILE, readMap } from "./map.ts";

/** By the key of a stretch, a chapter or a row: its words, by the name of each field. */
type Notes = Record<string, Record<string, string | undefined>>;

export const isNotes = (file: string): boolean => file.endsWith(".json");

const rowKey = (chapter: string, topic: string): string => `${chapter}: ${topic}`;

/** The English words, in the shape that their translation has. */
export function wordsOfNotes(original: string): Notes {
  if (original === LOOP_FILE) {
    const { stretches }: AnnotatedLoop = JSON.parse(read(LOOP_FILE));
    return Object.fromEntries(stretches.map(({ from, title, note }) => [from, { title, note }]));
  }
  const notes: Notes = {};
  for (const [name, { title, rows }] of Object.entries(readMap().chapters)) {
    notes[name] = { title };
    for (const { topic, origin, note } of rows) notes[rowKey(name, topic)] = { topic, origin, note };
  }
  return notes;
}

/** Names each note that the translation lacks, and each that it has and the English does not. */
export function missingNotes(file: string, original: string): string[] {
  const places = (notes: Notes): string[] =>
    Object.entries(notes).flatMap(([key, words]) =>
      Object.keys(words).flatMap((field) => (words[field] ? `"${field}" of "${key}"` : [])),
    );
  const [wanted, found] = [places(wordsOfNotes(original)), places(readNotes(file))];
  return [
    ...wanted.filter((place) => !found.includes(place)).map((place) => `${file} lacks the ${place}.`),
    ...found
      .filter((place) => !wanted.includes(place))
      .map((place) => `${file} has a ${place}, but ${original} has none.`),
  ];
}

/** The annotated loop, in the language of `page`. */
export function loopFor(page: string): AnnotatedLoop {
  const loop = readLoop();
  const notes = notesFor(page, LOOP_FILE);
  return { ...loop, stretches: loop.stretches.map((stretch) => ({ ...stretch, ...notes[stretch.from] })) };
}

/** The chapters of the map, in the language of `page`. */
export function chaptersFor(page: string): HermesMap["chapters"] {
  const notes = notesFor(page, MAP_FILE);
  const chapters = Object.entries(readMap().chapters).map(([name, chapter]) => {
    const rows = chapter.rows.map((row) => ({ ...row, ...notes[rowKey(name, row.topic)] }));
    return [name, { ...chapter, ...notes[name], rows }];
  });
  return Object.fromEntries(chapters);
}

/** A note with no translation is shown in English, and the check reports it. */
function notesFor(page: string, original: string): Notes {
  const file = languageOfPage(page) === "zh" ? translationOf(original) : undefined;
  return file && exists(file) ? readNotes(file) : {};
}

function readNotes(file: string): Notes {
  try {
    return JSON.parse(read(file)).notes ?? {};
  } catch (error) {
    throw new Error(`${file} is not valid JSON: ${(error as Error).message}`);
  }
}
