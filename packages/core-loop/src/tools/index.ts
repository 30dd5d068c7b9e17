import type { Tool } from "../tool.ts";
import { bash } from "./bash.ts";
import { find } from "./find.ts";
import { grep } from "./grep.ts";
import { head } from "./head.ts";
import { ls } from "./ls.ts";
import { read } from "./read.ts";
import { write } from "./write.ts";

export const builtinTools: Tool[] = [read, write, ls, grep, find, head, bash];
