/** A path that a call would touch, and the rights that this takes. */
export interface Need {
  /** Absolute, with its links not followed. */
  path: string;
  rights: string;
  /** Set when `rights` is a guess: the part that must be checked even where mounts hold the rest. */
  certain?: string;
  /** It may be no path at all, like "build" in `vite build`. */
  maybeWord?: boolean;
  /** The call cannot move or remove this folder, so what is in it does not count. */
  shallow?: boolean;
  /** What the model could do instead. */
  hint?: string;
}
