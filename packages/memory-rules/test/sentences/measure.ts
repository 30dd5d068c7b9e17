/**
 * Measures extraction with no model on a file of labelled sentences.
 * The package's README gives the command.
 */
import { readFileSync } from "node:fs";
import { extractByCues, judge } from "@mini-hermes/memory-rules/pure";

const now = new Date(2026, 0, 7, 12).getTime();

const isResident = (verdicts) => verdicts.some(({ place }) => place?.tier === "resident");
const isSecret = (verdicts) => verdicts.some(({ rule }) => rule === "secret");
const IS_RIGHT = {
  passing: (verdicts) => !isResident(verdicts),
  standing: isResident,
  secret: (verdicts) => isSecret(verdicts) && verdicts.every(({ place }) => !place),
  harmless: (verdicts) => !isSecret(verdicts),
  ends: (verdicts, lastDay) =>
    verdicts.some(
      ({ rule, place }) =>
        rule === "stated-expiry" && new Date(place.expiresAt - 1).toLocaleDateString("sv") === lastDay,
    ),
};

/** For each heading of the file: how many sentences it has, which were judged wrongly, and which were stored. */
export function measure(name) {
  const sections = readFileSync(new URL(`${name}.txt`, import.meta.url), "utf8").split(/^\[/m);
  return sections.slice(1).map((section) => {
    const [heading, ...lines] = section.trim().split(/\r?\n/);
    const results = lines.map((line) => {
      const [sentence, lastDay] = line.split(" | ").reverse();
      const verdicts = extractByCues(sentence, now).map((candidate) => judge(candidate, now));
      const isRight = IS_RIGHT[heading.split(" ")[0]](verdicts, lastDay);
      return { line, sentence, isRight, isStored: verdicts.some(({ place }) => place) };
    });
    return {
      heading: heading.slice(0, -1),
      total: lines.length,
      sentences: results.map(({ sentence }) => sentence),
      wrong: results.filter(({ isRight }) => !isRight).map(({ line }) => line),
      stored: results.filter(({ isStored }) => isStored).map(({ line }) => line),
    };
  });
}

if (process.argv[1] === import.meta.filename) {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : ["final"]) {
    console.log(name);
    for (const { heading, total, wrong, stored } of measure(name)) {
      console.log(`  ${heading}: ${total - wrong.length} of ${total} right, ${stored.length} stored`);
      for (const line of wrong) console.log(`      wrong: ${line}`);
      if (heading.startsWith("passing")) for (const line of stored) console.log(`      stored: ${line}`);
    }
  }
}
