export { type ParsedCommand, parseCommand, type Redirection, type SimpleCommand } from "./parse-command.ts";
export type { ShellWord } from "./words.ts";
export type { Invocation } from "./wrappers.ts";
