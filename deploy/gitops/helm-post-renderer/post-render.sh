#!/bin/sh
# A Helm post-renderer that stamps a chart's workloads, and adds a gate that expects them. Needs rolloutgate on PATH.
# Give each argument with its own --post-renderer-args: the gate's name, then any flags of `rolloutgate generate`.
set -eu
: "${1:?name the gate with --post-renderer-args NAME}"
exec rolloutgate generate --stamp --filename=- "$@"
