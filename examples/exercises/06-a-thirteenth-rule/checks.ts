import { admit, type Candidate, cooled, type Fact, recalled } from "@mini-hermes/memory-rules";
import { expect, it } from "vitest";
import { DAY, fade } from "./starter.ts";

const day = (count: number): number => Date.UTC(2026, 0, 1) + count * DAY;

/** A fact as the real rules store it, on day 0. */
function born(labels: Partial<Candidate> = {}): Fact {
  const candidate: Candidate = { text: "Has a cat.", kind: "fact", about: "user", source: "user", asked: false };
  return admit({ ...candidate, ...labels }, [], { userId: "ana", project: "" }, day(0))[0]?.fact as Fact;
}

it("fades a retrieved fact after 180 idle days", () => {
  expect(fade(born(), day(179)), "It is too early.").toBe(false);
  expect(fade(born(), day(180)), "Count from updatedAt.").toEqual({ tier: "temporary", expiresAt: day(210) });
});

it("starts counting again at each recall", () => {
  const used = recalled(born(), "a session", day(100));
  expect(fade(used, day(200)), "It was recalled on day 100. See fact.recalls.").toBe(false);
  expect(fade(used, day(280)), "180 days have passed since that recall.").toMatchObject({ tier: "temporary" });
});

it("leaves other tiers alone", () => {
  expect(fade(born({ kind: "identity" }), day(400)), "A resident fact is in use in every prompt.").toBe(false);
  expect(fade(born({ kind: "event" }), day(400)), "A temporary fact has its end already.").toBe(false);
});

it("spares what the user asked to keep", () => {
  const [pushedOut] = cooled([born({ asked: true })], 0, day(0));
  expect(fade(pushedOut as Fact, day(400)), "cool made it retrieved, but fact.asked still holds.").toBe(false);
});

it("never lengthens a life", () => {
  const promoted = ["a", "b", "c"].reduce((fact, id) => recalled(fact, id, day(1)), born({ until: day(190) }));
  expect(fade(promoted, day(185)), "It ends on day 190 anyway.").toEqual({ tier: "temporary", expiresAt: day(190) });
});
