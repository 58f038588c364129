name: wfckit
description: Lint, fuzz, diff and gate Wave Function Collapse rulesets against those of a base commit.

inputs:
  rules:
    description: One ruleset a line, with its problem options as a shell would quote them.
    required: true
  suite:
    description: A suite file for the performance gate. Without one, the gate measures each ruleset.
    default: ''
  accept:
    description: One NAME=WEIGHT, or look, a line, for changes that are meant.
    default: ''
  base:
    description: The commit to compare with. Without one, the diff and the gate are left out.
    default: ${{ github.event.pull_request.base.sha }}
  artifact:
    description: The name under which the reports and pictures are uploaded.
    default: wfckit

runs:
  using: composite
  steps:
    - name: Name the build
      id: build
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build.sh" key >> "$GITHUB_OUTPUT"'

    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/wfckit-bin
        key: ${{ steps.build.outputs.key }}

    - name: Build wfckit, or only install what it needs
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build.sh" into "$RUNNER_TEMP/wfckit-bin"'

    # Saved here, since a check that fails would keep a later step from it.
    - uses: actions/cache/save@v4
      if: ${{ steps.cache.outputs.cache-hit != 'true' }}
      with:
        path: ${{ runner.temp }}/wfckit-bin
        key: ${{ steps.build.outputs.key }}

    - name: Lint, fuzz, diff and gate
      shell: bash
      env:
        RULES: ${{ inputs.rules }}
        SUITE: ${{ inputs.suite }}
        ACCEPT: ${{ inputs.accept }}
        BASE: ${{ inputs.base }}
      run: PATH="$RUNNER_TEMP/wfckit-bin:$PATH" "$GITHUB_ACTION_PATH/check.sh" "$RUNNER_TEMP/wfckit-reports"

    - name: Summarise
      if: ${{ !cancelled() }}
      shell: bash
      run: cat "$RUNNER_TEMP/wfckit-reports/summary.md" >> "$GITHUB_STEP_SUMMARY"

    - uses: actions/upload-artifact@v4
      if: ${{ !cancelled() }}
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/wfckit-reports
