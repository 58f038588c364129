#!/usr/bin/env bash
# usage: action.sh BIN_DIR
# The GitHub Action's checks, on a repository in which a weight changes.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
PATH=$1:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

rules() {
    echo '{"tiles": [{"name": "sand", "weight": '"$1"'}, {"name": "scrub"}]}' >"my rules.json"
}
git init --quiet .
rules 1
git add .
git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m Rules
rules 3
# shellcheck disable=SC2089,SC2090 # the quotes are for check.sh to read
export BASE=HEAD RULES='"my rules.json" --size 8'

if "$root/docs/examples/ci/action/check.sh" reports >log; then
    echo "A change of weight passed"
    exit 1
fi
for phrase in '# Lint' 'No findings' '| sand | changed | 1 to 3 |' 'tile shares | sand'; do
    grep -F "$phrase" reports/summary.md
done
ACCEPT=sand=3 "$root/docs/examples/ci/action/check.sh" reports >log
grep -F 'accepted: sand' reports/summary.md
