import { indexRules, parseRules, verdict } from "@mini-hermes/agent-ignore";
import { expect, it } from "vitest";
import { rules } from "./starter.ts";

function rights(path: string): string {
  const index = indexRules(parseRules(rules, { file: "/shop/.agentignore", homeDir: "/home/you" }));
  return verdict(index, `/shop/${path}`).rights;
}

it("hides every .env", () => {
  expect(rights(".env"), "Write a rule for .env with no :: after it. Such a rule leaves no rights.").not.toContain("R");
  expect(rights("api/v2/.env"), "A plain name is one path. Start with **/ for any depth.").not.toContain("R");
});

it("lets vendor/ be read and run", () => {
  expect(
    rights("vendor/bin/lint"),
    "Add a rule for vendor. After :: list the rights that remain: R to read, X to run.",
  ).toBe("RX");
});

it("lets deploy.sh be edited but not run", () => {
  expect(rights("scripts/deploy.sh"), "Add a rule for scripts/deploy.sh that keeps R and W, and leaves out X.").toBe(
    "RW",
  );
});

it("opens the sample and hides the customers", () => {
  expect(
    rights("data/sample.csv"),
    "A file cannot have a right that its folder lacks, so the rule for data/ must keep R.",
  ).toContain("R");
  expect(rights("data/customers/2026.csv"), "Add a rule for data/customers that leaves no rights.").not.toContain("R");
  for (const path of ["data/sample.csv", "data/new.csv"]) {
    expect(rights(path), `${path} must not be writable. Leave W out of the rule for data/.`).not.toContain("W");
  }
});

it("leaves the rest alone", () => {
  for (const path of ["src/shop.ts", ".env.example", "scripts/test.sh"]) {
    expect(rights(path), `One of your rules covers ${path}. Make that rule narrower.`).toBe("RWX");
  }
});
