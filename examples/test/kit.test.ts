import { createModel } from "@mini-hermes/core-loop";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { inCallOrder } from "../kit/call-order.ts";
import { Screen } from "../kit/screen.ts";
import { runScripted } from "../kit/scripted.ts";
import { Workspace } from "../kit/workspace.ts";

function screenInto(terminal = {}) {
  const out = { text: "", write: (text) => (out.text += text), ...terminal };
  return { out, screen: new Screen(out) };
}

describe("a demo", () => {
  const workspace = new Workspace();
  const play = (run) => runScripted({ files: { "a.txt": "first" }, run }, workspace, screenInto().screen);

  it.each([
    ["a false check", (scene) => scene.check("It worked.", false), /did not happen: It worked/],
    ["a false problem", (scene) => scene.problem("It broke.", scene.read("none")), /did not happen/],
    ["a claim that was not awaited", (scene) => scene.check("Later.", Promise.resolve(false)), /did not happen/],
    ["a failure that succeeds", (scene) => scene.failure(Promise.resolve()), /should have failed/],
    ["no claim at all", () => {}, /proves nothing/],
    [
      "a history that a provider would refuse",
      async (scene) => scene.check("Fine.", await createModel(scene.model)([], []).catch(String)),
      /would refuse/,
    ],
  ])("fails on %s", async (_name, act, message) => {
    await expect(play(async (scene) => act(await scene("Title", [])))).rejects.toThrow(message);
  });

  it("starts each scene with fresh files unless it keeps them", async () => {
    const seen = [];
    await play(async (start) => {
      for (const options of [{ files: { "a.txt": "changed" } }, { keepFiles: true }, {}]) {
        const scene = await start("Title", [], options);
        scene.check("The file is there.", seen.push(scene.read("a.txt")));
      }
    });
    expect(seen).toEqual(["changed", "changed", "first"]);
  });
});

describe("the screen", () => {
  it("keeps any text within 80 characters, free of control characters, and loses no letter", () => {
    const anyText = fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.string({ size: "large" })));
    const property = fc.property(anyText, (parts) => {
      const { out, screen } = screenInto();
      screen.steady.patterns = false;
      screen.row("", parts.join(""), "red");
      expect(out.text).not.toMatch(/(?!\n)\p{Cc}/u);
      expect(out.text.split("\n").filter((line) => [...line].length > 80)).toEqual([]);
      expect(out.text.match(/[A-Z]/g)).toEqual(parts.join("").match(/[A-Z]/g));
    });
    fc.assert(property);
  });

  it("uses colours only on a terminal that has them", () => {
    const coloured = [true, false].map((hasColors) => {
      const { out, screen } = screenInto({ isTTY: true, hasColors: () => hasColors });
      screen.verdict(true, "ok");
      return out.text.includes("\x1b[32m");
    });
    expect(coloured).toEqual([true, false]);
  });
});

it("shows parallel calls whole and in the order asked, however they end", () => {
  const ids = ["a", "b", "c"];
  const property = fc.property(fc.shuffledSubarray(ids, { minLength: 3 }), (endings) => {
    const seen = [];
    const listen = inCallOrder(({ type, id }) => seen.push(`${id} ${type}`));
    for (const id of ids) listen({ type: "tool_start", id });
    for (const id of endings) listen({ type: "tool_end", id });
    expect(seen).toEqual(ids.flatMap((id) => [`${id} tool_start`, `${id} tool_end`]));
  });
  fc.assert(property);
});
