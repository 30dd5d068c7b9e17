packages:
  - packages/*
  - examples
  - examples/support-bot
  - docs
  - learn

# `pnpm start` and `pnpm test` install first, so a fresh clone needs one command.
verifyDepsBeforeRun: install
onlyBuiltDependencies:
  - esbuild
# Native code for one key on Windows consoles, and 28 MB.
ignoredOptionalDependencies:
  - koffi
