# Gates a pull request's rulesets against those of its base. Copy this file to .github/workflows/,
# put a suite file at the path below, and set the repository variables WFCKIT_REPOSITORY
# (owner/name) and WFCKIT_REF (a tag or a commit).
name: wfc-gate

on: pull_request

permissions:
  contents: read

env:
  SUITE: rules/suite.json

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          path: new
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: old
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.WFCKIT_REPOSITORY }}
          ref: ${{ vars.WFCKIT_REF }}
          path: wfckit

      - name: Build wfckit
        run: |
          wfckit/scripts/gate --build-only
          echo "$PWD/wfckit/build/gate/bin" >> "$GITHUB_PATH"

      # One program on one runner measures both sides, so instruction counts are always compared.
      - name: Measure the old rules and the new
        run: |
          if [ ! -f "old/$SUITE" ]; then
            rm -rf old && cp -r new old
          fi
          wfc-bench run --gate --suite "old/$SUITE" -o gate/old.json || [ $? = 1 ]
          wfc-bench run --gate --suite "new/$SUITE" -o gate/new.json --against "old/$SUITE" || [ $? = 1 ]

      - name: Compare
        run: wfc-bench compare gate/old.json gate/new.json --junit gate/junit.xml --markdown gate/summary.md

      - name: Summarise
        if: ${{ !cancelled() && hashFiles('gate/summary.md') != '' }}
        run: cat gate/summary.md >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: wfc-gate
          path: gate
