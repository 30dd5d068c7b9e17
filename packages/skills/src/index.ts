export { type Catalog, findSkills, type Problem, type Skill } from "./catalog.ts";
export { type ParsedSkill, parseSkill } from "./parse-skill.ts";
export { skillIndex } from "./skill-index.ts";
export { type SkillsOptions, skills } from "./skills.ts";
