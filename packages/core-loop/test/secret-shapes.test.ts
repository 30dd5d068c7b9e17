import { maskSecretShapes } from "@mini-hermes/core-loop/secret-shapes";
import { expect, it } from "vitest";

const random = "a1B2c3D4e5F6g7H8i9J0k1L2";

it.each([
  [`key sk-${random} refused`, "key [masked] refused"],
  [`ghp_${random}`, "[masked]"],
  [`Authorization: Bearer ${random}`, "Authorization: Bearer [masked]"],
  ["postgres://app:hunter2@db.test/shop", "postgres://app:[masked]@db.test/shop"],
  ["Use sk-learn for the task-management-system.", "Use sk-learn for the task-management-system."],
])("turns %s into %s", (text, masked) => {
  expect(maskSecretShapes(text)).toBe(masked);
});
