# Opens a pull request that applies the changesets. Once that is merged, it publishes the new versions to npm.
# It does nothing until the repository has the variable PUBLISH_TO_NPM set to "true", and a secret NPM_TOKEN
# that may publish to the @mini-hermes scope. `pnpm check:publish` rehearses the publishing on a local registry.
name: Release

on:
  workflow_run:
    workflows: [CI]
    branches: [main]
    types: [completed]

concurrency: release

permissions:
  contents: read

jobs:
  release:
    # Only a commit that was pushed to main and has passed CI is released, never one from a pull request.
    if: >-
      vars.PUBLISH_TO_NPM == 'true' &&
      github.event.workflow_run.event == 'push' &&
      github.event.workflow_run.conclusion == 'success' &&
      github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # changesets looks up the commit that added each changeset
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - run: npm install --global pnpm@10
      - run: pnpm install --frozen-lockfile
      # The action writes NPM_TOKEN into ~/.npmrc, for npm's default registry.
      - uses: changesets/action@v1
        with:
          version: pnpm exec changeset version
          publish: pnpm release
          commit: Version the packages
          title: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
