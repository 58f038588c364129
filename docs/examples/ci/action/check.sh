#!/usr/bin/env bash
# check.sh REPORTS: lints, fuzzes, diffs and gates the rulesets of the repository in the working
# folder, and writes REPORTS/summary.md. It reads RULES, SUITE, ACCEPT and BASE from the environment,
# as action.yml describes them. Every check runs, and it exits 1 if any failed.

set -euo pipefail
reports=$(realpath -m "${1:?give a folder for the reports}")
mkdir -p "$reports"
summary=$reports/summary.md
: >"$summary"
old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
failed=0

accepted=()
while IFS= read -r line; do
    [[ -z $line ]] || accepted+=("--accept=$line")
done <<<"${ACCEPT:-}"

if [[ -n ${BASE:-} ]]; then
    git cat-file -e "$BASE^{commit}" 2>/dev/null || git fetch --quiet --depth=1 origin "$BASE"
    git -C "$(git rev-parse --show-toplevel)" archive "$BASE" | tar -x -C "$old"
fi
before=$old/$(git rev-parse --show-prefix)

# quoted TITLE COMMAND...: adds what the command prints to the summary, indented, so that it stays text.
quoted() {
    printf '# %s\n\n' "$1" >>"$summary"
    { printf '%s\n' "${*:2}"; "${@:2}" 2>&1; } | sed 's/^/    /' | tee -a "$summary" || failed=1
    echo >>"$summary"
}

# marked FILE COMMAND...: the same for a command that writes its own Markdown. A job summary cannot
# show pictures, which stay in the artifact.
marked() {
    rm -f "$1"
    "${@:2}" --markdown "$1" "${accepted[@]}" || failed=1
    [[ ! -f $1 ]] || sed '/^| before | after |$/,/^$/d' "$1" >>"$summary"
}

# gate NAME OPTION...: measures both sides with one program. Exit 1 is left for `compare` to explain.
gate() {
    local results=$reports/$1
    if { (cd "$before" && wfc-bench run --gate "${@:2}" -o "$results-old.json" >/dev/null) || (($? == 1)); } &&
        { wfc-bench run --gate "${@:2}" -o "$results-new.json" >/dev/null || (($? == 1)); }; then
        marked "$results.md" wfc-bench compare "$results-old.json" "$results-new.json" --junit "$results.xml"
    else
        printf '# Performance gate\n\nFAILED: it could not be measured; see the log.\n\n' >>"$summary"
        failed=1
    fi
}

number=0
while IFS= read -r -u 3 line; do
    # xargs heeds quotes, and runs nothing that the line may hold.
    mapfile -d '' words < <(xargs -r printf '%s\0' <<<"$line")
    wait $!
    ((${#words[@]} > 0)) || continue
    number=$((number + 1))
    quoted Lint wfc-lint "${words[@]}"
    quoted Fuzz wfc-fuzz "${words[@]}" --out "$reports/fuzz-$number"
    if [[ -n ${BASE:-} && -f $before/${words[0]} ]]; then
        marked "$reports/diff-$number.md" wfc-lint "${words[@]}" --against "$before/${words[0]}"
        [[ -n ${SUITE:-} ]] || gate "gate-$number" "${words[@]}"
    fi
done 3<<<"${RULES:?name the rulesets in RULES}"

if [[ -n ${BASE:-} && -n ${SUITE:-} && -f $before/$SUITE ]]; then
    gate gate --suite "./$SUITE"
fi
exit "$failed"
