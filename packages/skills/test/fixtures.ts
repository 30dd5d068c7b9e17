import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export function folder(files = {}) {
  const top = mkdtempSync(join(tmpdir(), "skills-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    writeFileSync(join(top, name), content);
  }
  return top;
}

export function skill(name, description = `About ${name}`, body = `BODY OF ${name}`) {
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;
}

/** How often the last request holds this text. */
export function timesSent(model, text) {
  return JSON.stringify(model.requests.at(-1).messages).split(text).length - 1;
}

/** Runs a slash command as a front end would. */
export async function command(agent, line) {
  const [, name, args] = /^\/(\S+) ?(.*)$/.exec(line);
  const { commands, session } = await agent.inspect();
  return commands.find((each) => each.name === name).run(args, { session, signal: new AbortController().signal });
}
