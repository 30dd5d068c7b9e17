packages:
  - packages/*
  - examples
  - docs
  - learn

# `pnpm start` and `pnpm test` install first, so a fresh clone needs one command.
verifyDepsBeforeRun: install
onlyBuiltDependencies:
  - esbuild
engineStrict: true
# Native code for one key on Windows consoles, and 28 MB.
ignoredOptionalDependencies:
  - koffi
