/** TEST_SKILLS_CORPUS names a folder of published skills, whose expected.json gives a verdict on each file. */
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { findSkills, skills } from "@mini-hermes/skills";
import { describe, expect, it } from "vitest";

const given = process.env.TEST_SKILLS_CORPUS;
const corpus = resolve(given ?? ".");

async function loaderFor(dirs) {
  const { tools } = await mountLayers([skills({ dirs, project: false, user: false })], { cwd: corpus });
  return tools[0].execute;
}

describe.skipIf(!given)("published skills (needs TEST_SKILLS_CORPUS)", () => {
  it("each loads under its own name, or is reported with its path", async () => {
    const expected = JSON.parse(readFileSync(join(corpus, "expected.json"), "utf8"));
    const [catalog, load] = await Promise.all([findSkills([corpus]), loaderFor([corpus])]);
    expect(catalog.skills).toHaveLength(expected.filter(({ yaml }) => yaml !== "none").length);

    for (const { file, yaml, name, description } of expected) {
      const path = join(corpus, file);
      const skill = catalog.skills.find((each) => each.path === path);
      const reasons = catalog.problems.flatMap((problem) => (problem.path === path ? problem.reason : [])).join();
      if (yaml === "none") {
        expect(reasons, file).toMatch(/no frontmatter/);
        continue;
      }
      const text = readFileSync(path, "utf8");
      const wanted = yaml === "valid" ? description.trim() : /^description: (.*)$/m.exec(text)[1];
      expect(skill.description, file).toBe(wanted);
      expect(skill.name.split(":").at(-1), file).toBe(name ?? file.split("/").at(-2));
      expect(reasons.includes("not valid YAML"), file).toBe(yaml === "invalid");

      const loaded = await load({ name: skill.name });
      expect(loaded, file).toContain(`${join(path, "..")}\n`);
      expect(loaded.endsWith(text.trim().split(/\r?\n/).at(-1)), file).toBe(true);
    }
  });

  it("every superpowers:<name> reference leads to that pack, even behind a translation", async () => {
    const load = await loaderFor(["superpowers-zh", "superpowers"]);
    const pack = await findSkills([join(corpus, "superpowers")]);
    const references = pack.skills.flatMap(
      ({ path }) => readFileSync(path, "utf8").match(/superpowers:[a-z-]+/g) ?? [],
    );
    expect(references.length).toBeGreaterThan(10);
    for (const name of references) {
      expect(await load({ name })).toContain(join(corpus, "superpowers/skills", name.split(":")[1]));
    }
  });
});
