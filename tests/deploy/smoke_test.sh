#!/usr/bin/env bash
# Plays in a realm under a real container engine, and finds the data again after `down` and `up`.
set -euo pipefail
cd "$(dirname "$0")/../.."

if ! { docker info && docker compose version; } >/dev/null 2>&1; then
  echo "SKIPPED: no Docker engine with Compose answers"
  exit 0
fi

export LOGIN_PORT=27000 CONSOLE_PORT=27002 GATE_PORT=27003 THRONG_IMAGE=throng:smoke PUBLIC_HOST=
compose() { docker compose --project-name "throng-smoke-$$" --env-file /dev/null "$@"; }
gm() { compose exec -T world throng gm --json -c "$1"; }
eventually() {
  for _ in {1..120}; do
    "$@" && return
    sleep 1
  done
  compose logs
  return 1
}
trap 'compose --profile bots down --volumes' EXIT

compose build
compose --profile bots up --detach
eventually gm "set Wanderer1 Gold 4242"
compose --profile bots down

compose up --detach
eventually gm "get Wanderer1 Gold"
gm "get Wanderer1 Gold" | grep -q '"value":4242'
