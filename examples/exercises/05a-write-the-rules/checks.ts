import { indexRules, parseRules, verdict } from "@mini-hermes/agent-ignore";
import { expect, it } from "vitest";
import { rules } from "./starter.ts";

function rights(path: string): string {
  const index = indexRules(parseRules(rules, { file: "/shop/.agentignore", homeDir: "/home/you" }));
  return verdict(index, `/shop/${path}`).rights;
}

it("hides every .env", () => {
  expect(rights(".env"), "A path with no rights after it has none.").not.toContain("R");
  expect(rights("api/v2/.env"), "A plain name is one path. Start with **/ for any depth.").not.toContain("R");
});

it("lets vendor/ be read and run", () => {
  expect(rights("vendor/bin/lint"), "After :: come the rights that are left.").toBe("RX");
});

it("lets deploy.sh be edited but not run", () => {
  expect(rights("scripts/deploy.sh"), "Running is X.").toBe("RW");
});

it("opens the sample and hides the customers", () => {
  expect(rights("data/sample.csv"), "Rules intersect: a child never regains what its parent lost.").toContain("R");
  expect(rights("data/customers/2026.csv"), "Take the rest away from that folder.").not.toContain("R");
  for (const path of ["data/sample.csv", "data/new.csv"]) {
    expect(rights(path), `${path} must not be writable.`).not.toContain("W");
  }
});

it("leaves the rest alone", () => {
  for (const path of ["src/shop.ts", ".env.example", "scripts/test.sh"]) {
    expect(rights(path), `No rule should cover ${path}.`).toBe("RWX");
  }
});
