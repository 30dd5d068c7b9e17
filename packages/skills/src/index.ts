export { type Catalog, findSkills } from "./catalog/find-skills.ts";
export type { Problem } from "./catalog/scan-folder.ts";
export { type ParsedSkill, parseSkill, type Skill } from "./skill.ts";
export { skillIndex } from "./skill-index.ts";
export { type SkillsOptions, skills } from "./skills.ts";
