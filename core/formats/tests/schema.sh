#!/bin/sh
# schema.sh SCHEMA EXAMPLES: the schema takes every example ruleset, and refuses near misses.
set -eu
schema=$1

# Exits 0 if the JSON on standard input is valid, and 1 if it is not.
validate() {
    perl -MJSON::Validator -MMojo::JSON=decode_json -e '
        my @errors = JSON::Validator->new->schema($ARGV[0])
            ->validate(decode_json(do { local $/; <STDIN> }));
        print "$_\n" for @errors;
        exit(@errors ? 1 : 0);' "$schema"
}

for ruleset in "$2"/*.json; do
    case $ruleset in *.graph.json) continue ;; esac
    echo "$ruleset"
    validate <"$ruleset"
done

for tile in '"wieght": 1' '"sockets": {"x": "a"}' '"links": ["+x"]'; do
    status=0
    echo "{\"tiles\": [{\"name\": \"a\", $tile}]}" | validate || status=$?
    [ "$status" -eq 1 ]
done
