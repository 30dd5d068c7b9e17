/** Records that the named Chinese files follow their English ones as those are now. */
import { chosenPages, finish } from "./problems.ts";
import { stamp } from "./translations.ts";

await finish(async () => {
  // Stamping everything at once would silence the check without anything having been translated.
  if (process.argv.length <= 2) return ["Name the Chinese files that you have brought up to date: docs/zh/start.md"];
  return chosenPages().flatMap(stamp);
});
