export { type Catalog, findSkills, type Problem, type Skill } from "./catalog.ts";
export type { SkillsOptions } from "./options.ts";
export { type ParsedSkill, parseSkill } from "./parse-skill.ts";
export { skillIndex } from "./skill-index.ts";
export { skills } from "./skills.ts";
