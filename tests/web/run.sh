#!/usr/bin/env bash
# Runs one test under Node, unless the build had no npm.
set -euo pipefail

cd "$(dirname "$0")/.."
if [[ ! -d $THRONG_BUILD/share/throng/web ]] || ! command -v npm >/dev/null; then
  echo "SKIPPED: there is no npm"
  exit
fi
exec node --test-reporter spec "$1"
