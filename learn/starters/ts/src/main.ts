/** Your agent starts here. Try it with: node run.mjs "Hello" */

const prompt = process.argv.at(-1) ?? "";

// Stage 1: send the user's message to the model, and print its reply instead of this line.
// The packages `openai`, `zod` and `yaml` are installed, and you can add more files beside this one.
console.log(`I have not asked a model yet. You said: ${prompt}`);
