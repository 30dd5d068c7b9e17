export { type Catalog, findSkills, type Problem } from "./catalog/find-skills.ts";
export { type ParsedSkill, parseSkill, type Skill } from "./skill.ts";
export { skillIndex } from "./skill-index.ts";
export { type SkillsOptions, skills } from "./skills.ts";
