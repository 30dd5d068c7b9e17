/**
 * Exercise 5a. Write the rules.
 *
 * `rules` is a project's `.agentignore`. Make it say all of this, and nothing more:
 * - no file called `.env` may be read, at any depth;
 * - `vendor/` may be read and run, but not changed;
 * - `scripts/deploy.sh` may be read and edited, but not run;
 * - in `data/`, `sample.csv` may be read and `customers/` may not. Nothing there may be changed.
 *
 * These lines are what `.gitignore` would suggest. Two of them do not mean here what they mean there.
 */
export const rules: string = `
.env
data/
data/sample.csv::R
`;
