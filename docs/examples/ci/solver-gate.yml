# For a repository that holds wfckit itself: gates a pull request's solver against its base. Both
# are built on one runner, so instruction counts are always compared.
name: solver-gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0

      - name: Gate
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: scripts/gate "$BASE"

      - name: Summarise
        if: ${{ !cancelled() && hashFiles('results/latest/gate.md') != '' }}
        run: cat results/latest/gate.md >> "$GITHUB_STEP_SUMMARY"
