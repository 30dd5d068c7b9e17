import { type Project, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks } = messages;

export const step3 = {
  "skill-index": [listsSkills],
  "skill-loading": [loadsASkill, sendsTheBootstrapSkillOnce],
};

async function listsSkills(project: Project): Promise<void> {
  const why = checks["skill-index"];
  const [plain, quoted, folded] = [words(4), `${word()}: ${words(3)}`, [words(3), words(3)]];
  const skills = [
    { description: plain, ...addSkill(project, `description: ${plain}`) },
    { description: quoted, ...addSkill(project, `description: "${quoted}"`, `${word()}/${word()}`) },
    { description: folded.join(" "), ...addSkill(project, `description: >\n  ${folded.join("\n  ")}`) },
  ];
  const notASkill = words(4);
  project.write({ "skills/broken/SKILL.md": notASkill, "skills/README.md": notASkill }, project.home);
  const run = await project.run();

  for (const { name, description, body } of skills) {
    run.role("system").contains(name, why.name).contains(description, why.description);
    run.request(0).lacks(body, why.noBody);
  }
  run.request(0).lacks(notASkill, why.skipBroken);
}

async function loadsASkill(project: Project): Promise<void> {
  const why = checks["skill-loading"];
  const wanted = addSkill(project, `description: ${words(4)}`, `${word()}/${word()}`);
  const other = addSkill(project, `description: ${words(4)}\nbootstrap: false`);
  const [load, loadUnknown] = [toolCall("load_skill", { name: wanted.name }), toolCall("load_skill", { name: word() })];
  const run = await project.run({
    replies: [load, loadUnknown],
    checkFirst: (run) => run.offers("load_skill", "name"),
  });

  run.result(load).contains(wanted.body, why.body).contains(wanted.ending, why.body);
  run.result(loadUnknown).contains(wanted.name, why.unknown).contains(other.name, why.unknown);
  run.request(0).lacks(wanted.body, why.onDemand);
  run.request(-1).lacks(other.body, why.onDemand);
}

async function sendsTheBootstrapSkillOnce(project: Project): Promise<void> {
  const why = checks["skill-loading"];
  const { body } = addSkill(project, `description: ${words(4)}\nbootstrap: true`);
  const byName = addSkill(project, `description: ${words(4)}`, word(), `using-${word()}`);
  project.write({ "notes.txt": word() });
  const env = { AGENT_SESSION: word() };

  const first = await project.run({ env, replies: [toolCall("read", { path: "notes.txt" })] });
  first.request(0).containsOnce(body, why.bootstrap);
  first.request(0).containsOnce(byName.body, why.byName);
  first.request(1).containsOnce(body, why.once);
  const resumed = await project.run({ env });
  resumed.request(0).containsOnce(body, why.once);
  const another = await project.run({ env: { AGENT_SESSION: word() } });
  another.request(0).containsOnce(body, why.bootstrap);
}

/** The folder's name differs from the skill's, and the body has a `---` of its own, as in many real skills. */
function addSkill(project: Project, yaml: string, folder = word(), name = `${word()}-${word()}`) {
  const [body, ending] = [words(6), words(3)];
  const text = `---\nname: ${name}\n${yaml}\n---\n\n${body}\n\n---\n\n${ending}\n`;
  project.write({ [`skills/${folder}/SKILL.md`]: text }, project.home);
  return { name, body, ending };
}
