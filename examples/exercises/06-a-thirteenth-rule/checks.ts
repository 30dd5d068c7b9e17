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
  expect(fade(born(), day(179)), "Return false until a full 180 days have passed.").toBe(false);
  expect(
    fade(born(), day(180)),
    '180 days after fact.updatedAt, return { tier: "temporary", expiresAt: now + 30 * DAY }.',
  ).toEqual({ tier: "temporary", expiresAt: day(210) });
});

it("starts counting again at each recall", () => {
  const used = recalled(born(), "a session", day(100));
  expect(
    fade(used, day(200)),
    "It was recalled on day 100. Count from the latest of updatedAt and the times in fact.recalls.",
  ).toBe(false);
  expect(
    fade(used, day(280)),
    "A recall only delays fading. Fade the fact 180 days after its last recall.",
  ).toMatchObject({ tier: "temporary" });
});

it("leaves other tiers alone", () => {
  expect(
    fade(born({ kind: "identity" }), day(400)),
    'Return false unless fact.tier is "retrieved". This fact is resident.',
  ).toBe(false);
  expect(
    fade(born({ kind: "event" }), day(400)),
    'Return false unless fact.tier is "retrieved". This fact is already temporary.',
  ).toBe(false);
});

it("spares what the user asked to keep", () => {
  const [pushedOut] = cooled([born({ asked: true })], 0, day(0));
  expect(
    fade(pushedOut as Fact, day(400)),
    "Return false if fact.asked is true, even when the fact is in the retrieved tier.",
  ).toBe(false);
});

it("never lengthens a life", () => {
  const promoted = ["a", "b", "c"].reduce((fact, id) => recalled(fact, id, day(1)), born({ until: day(190) }));
  expect(
    fade(promoted, day(185)),
    "This fact already expires on day 190. Use the earlier of fact.expiresAt and 30 days from now.",
  ).toEqual({ tier: "temporary", expiresAt: day(190) });
});
