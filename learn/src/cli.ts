/** `pnpm learn`. */
import { runCommand } from "./commands.ts";

process.stdout.on("error", () => process.exit(1));
process.exitCode = await runCommand(process.argv.slice(2).filter((arg) => arg !== "--"));
