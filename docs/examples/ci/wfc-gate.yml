# Lints, fuzzes, diffs and gates a pull request's rulesets. Copy this file to .github/workflows/, name
# your rules below, and set the repository variables WFCKIT_REPOSITORY (owner/name) and WFCKIT_REF (a
# tag or a commit).
name: wfc-gate

on: pull_request

permissions:
  contents: read

jobs:
  rules:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.WFCKIT_REPOSITORY }}
          ref: ${{ vars.WFCKIT_REF }}
          path: .wfckit

      - uses: ./.wfckit/docs/examples/ci/action
        with:
          rules: |
            rules/coast.json
            rules/maze.json --closed --connected
          suite: rules/suite.json
