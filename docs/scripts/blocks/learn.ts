/** The `solution` and `stages` blocks, which quote the build-your-own track. */
import { relative, sep } from "node:path";
import { readTask, STAGES, type Stage, solutionCode, solutionFiles } from "../../../learn/src/index.ts";
import { fenced } from "../regions.ts";
import { ROOT, read } from "../repository.ts";
import { inLanguageOf, relativeLink } from "../site/routes.ts";
import { textFor } from "../text/languages.ts";

/** `place` is a file of the solution, or `file#declaration`. With no stage, it is the finished program. */
export function solutionBlock(place: string, stageId: string | undefined, page: string): string {
  const [file = "", name] = place.split("#");
  const stage = stageNamed(stageId ?? STAGES.at(-1)?.id);
  const files = Object.keys(solutionFiles(stage.id));
  if (!files.includes(file)) {
    throw new Error(`At the stage ${stage.id}, the solution has no file "${file}". It has: ${files.join(", ")}.`);
  }
  const code = solutionCode(file, { stage: stage.id, name }).trimEnd();
  return `${textFor(page).learn.solution(`\`${file}\``, stageLink(stage, page))}\n\n${fenced(code, "ts")}`;
}

export function stagesBlock(ids: string[], page: string): string {
  const stages = ids.length ? ids.map(stageNamed) : STAGES;
  return stages.map((stage) => `- ${textFor(page).learn.listed(stageLink(stage, page), `\`${stage.id}\``)}`).join("\n");
}

function stageLink(stage: Stage, page: string): string {
  const english = relative(ROOT, readTask(stage, "en").file).replaceAll(sep, "/");
  const path = inLanguageOf(page, english);
  const title = /^# (.*)/m.exec(read(path))?.[1]?.trim() ?? stage.id;
  return `[${textFor(page).learn.stage(STAGES.indexOf(stage) + 1, title)}](${relativeLink(page, path)})`;
}

function stageNamed(id: string | undefined): Stage {
  const stage = STAGES.find((each) => each.id === id);
  if (!stage) throw new Error(`There is no stage "${id}". There are: ${STAGES.map((each) => each.id).join(", ")}.`);
  return stage;
}
