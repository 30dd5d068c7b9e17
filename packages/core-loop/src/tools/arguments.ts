/** `z.int().min(0)` would put both of its bounds in the schema, and so in every request. A refinement adds nothing. */
import { z } from "zod";

/** Optional. Models send 0 to mean "the default", so the tools take it that way. */
export const wholeNumber = z
  .number()
  .refine((value) => Number.isInteger(value) && value >= 0, "Expected a whole number that is not negative")
  .optional();
