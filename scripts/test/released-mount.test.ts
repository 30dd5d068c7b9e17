import { mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { mountLayers } from "../../packages/five-module/src/layer.ts";
import { planMode } from "../../packages/plan-mode/src/index.ts";

function fixture() {
  const text = readFileSync(join(import.meta.dirname, "released/0.3.0/mount/open-turn.json"), "utf8");
  return JSON.parse(text.replaceAll("/home/user/conversation", realpathSync(mkdtempSync(join(tmpdir(), "mount-")))));
}

it("a mount's state from the middle of a turn opens in plan mode, and the turn can end", async () => {
  const afterTurn = vi.fn();
  const mounted = await mountLayers([planMode(), { name: "spy", afterTurn }], { userId: "ana", saved: fixture() });
  expect(await mounted.guarded({ name: "save" }, () => "Saved.")({})).toMatch(/^DENIED: Plan mode is on/);
  await mounted.afterTurn("Done.");
  expect(afterTurn.mock.calls).toMatchObject([[{ input: "Plan the new menu.", session: { id: "tea-shop" } }]]);
});

it("a mount's state with no `turn`, as every earlier release wrote it, opens in plan mode", async () => {
  const { turn: _, ...saved } = fixture();
  const mounted = await mountLayers([planMode()], { saved });
  expect(await mounted.guarded({ name: "save" }, () => "Saved.")({})).toMatch(/^DENIED: Plan mode is on/);
});
