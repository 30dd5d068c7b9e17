/** How much a checkpoint may hold, and for how long. */
export interface Limits {
  /** Checkpoints kept for a project. Default: 30. */
  keep: number;
  /** Default: 14. */
  maxAgeDays: number;
  /** A project with more files and folders gets no checkpoints. Default: 20,000. */
  maxFiles: number;
  /** Nor does one with more bytes. A project's checkpoints together hold at most twice this. Default: 200 MB. */
  maxBytes: number;
  /** A larger file is left out. Default: 5 MB. */
  maxFileBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  keep: 30,
  maxAgeDays: 14,
  maxFiles: 20_000,
  maxBytes: 200e6,
  maxFileBytes: 5e6,
};
