#!/bin/sh
# Usage: step.sh WORDS COMMAND...
# Prints the words and runs the command. Its output is shown only if it fails.
echo "$1..."
shift
output=$("$@" 2>&1) || {
    status=$?
    printf '%s\n' "$output" >&2
    exit $status
}
