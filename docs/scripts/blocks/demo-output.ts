/** Some scenes of a demo, exactly as it prints them. */
import { printedScenes, runDemo } from "../demos.ts";
import { fenced } from "../regions.ts";
import { languageOfPage, textFor } from "../text/languages.ts";

/** How AgentIgnore's strict mode begins its refusal on a machine where bubblewrap does not work. */
const NO_SANDBOX = "The shell is refused";

/** `range` is `2`, `2-3` or `2-`. */
export async function demoOutput(name: string, range = "1-", page: string, old: string): Promise<string> {
  const { command, printed } = await runDemo(name, languageOfPage(page));
  const [, from, dash, to] = /^(\d+)(-?)(\d*)$/.exec(range) ?? [];
  const [first, last] = [Number(from), dash ? Number(to || printed.length) : Number(from)];
  if (!(first >= 1 && first <= last && last <= printed.length)) {
    throw new Error(`"${command}" has scenes 1 to ${printed.length}, so "${range}" names none.`);
  }
  const scenes = printed.slice(first - 1, last).map((scene) => (scene.includes(NO_SANDBOX) ? kept(scene, old) : scene));
  return `${fenced(scenes.join("\n\n"), "transcript")}\n\n${textFor(page).demo(`\`${command}\``)}`;
}

/** This machine cannot repeat the scene, so the page keeps the run from one that could. */
function kept(scene: string, old: string): string {
  const heading = scene.slice(0, scene.indexOf("\n"));
  console.warn(`Not checked, as bubblewrap does not work here: ${heading.replaceAll("─", "").trim()}`);
  return printedScenes(old.replace(/\n`{3,}\n\n.*\s*$/, "")).find((each) => each.startsWith(heading)) ?? scene;
}
