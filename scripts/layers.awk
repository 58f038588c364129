# awk -f scripts/layers.awk FILE...: checks the quoted includes of the C files, given from the root.
#
# A folder includes only itself and those before it in `order`. Of core, the harness includes only
# support, cli and headers with "testing" in their name, and fuzz and bench leave each other alone.
BEGIN {
    order = "core/support core/grid core/rules core/wave core/propagate core/constraints core/learn" \
        " core/search core/solver core/world core/movement core/options core/generator" \
        " core/formats/syntax core/formats/solids core/formats/tiled core/formats/grids" \
        " core/formats/rulesets core/formats/render core/formats/tracks core/cli core/cli/solve" \
        " verify/pieces verify/checks verify/look verify/movement verify/picture verify/oracle" \
        " verify/lint verify/sampling verify/host verify/diff verify/cli" \
        " fuzz/cases fuzz/movement fuzz/oracles fuzz/targets fuzz/cli" \
        " bench/machine bench/results bench/run bench/report bench/commands bench"
    for (count = split(order, folders); count > 0; count--) {
        rank[folders[count]] = count
    }
    for (i = 1; i < ARGC; i++) {
        known[ARGV[i]] = 1
    }
}

function folder_of(path) {
    sub("/[^/]*$", "", path)
    return path
}

function top_of(path) {
    sub("/.*", "", path)
    return path
}

# As the compiler looks for it. Empty if it is not among the files.
function resolve(name,    roots, i) {
    split(folder_of(FILENAME) " " top_of(FILENAME) " verify core", roots)
    for (i = 1; i in roots; i++) {
        if ((roots[i] "/" name) in known) {
            return roots[i] "/" name
        }
    }
    return ""
}

function refuse(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why
    failed = 1
}

/^#include "[^.]/ && FILENAME !~ /^docs\/|^scripts\// {
    split($0, quoted, "\"")
    header = resolve(quoted[2])
    from = folder_of(FILENAME)
    to = folder_of(header)
    if (header == "") {
        refuse(quoted[2] " is not in a folder that " top_of(FILENAME) " may use")
    } else if (from !~ /^core/ && to ~ /^core/ && header !~ /^core\/(support|cli)\/|testing[^\/]*$/) {
        refuse(header " is private to core")
    } else if (from ~ /\/tests(\/|$)/) {
        next
    } else if (!(from in rank)) {
        refuse(from " has no place in the order of scripts/layers.awk")
    } else if (!(to in rank) || rank[to] > rank[from]) {
        refuse(from " may not include " to ", which comes after it")
    }
}

END {
    exit failed
}
