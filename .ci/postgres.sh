#!/usr/bin/env bash
# A throwaway PostgreSQL with pgvector, on loopback, for the memory store's contract tests.
#
#   TEST_POSTGRES_URL=$(.ci/postgres.sh start) pnpm test
#   .ci/postgres.sh stop
#
# It needs micromamba. POSTGRES_DIR moves its files, which by default are outside the checkout,
# since the server will not run as root and another user may be unable to enter that.
set -euo pipefail

dir=${POSTGRES_DIR:-/tmp/mini-hermes-postgres-$(id -u)}
bin=$dir/env/bin
run=$dir/run

as_server() {
  if [ "$(id -u)" = 0 ]; then
    (cd / && setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@")
  else
    "$@"
  fi
}

stop() {
  if [ -f "$run/data/postmaster.pid" ]; then as_server "$bin/pg_ctl" -D "$run/data" -m fast -w stop >&2 || true; fi
  rm -rf "$run"
}

start() {
  if [ ! -x "$bin/pg_ctl" ]; then
    command -v micromamba >/dev/null || {
      echo "micromamba is missing. Install it, or set TEST_POSTGRES_URL to a server of your own that has pgvector." >&2
      exit 1
    }
    micromamba create -q -y -p "$dir/env" -c conda-forge postgresql pgvector >&2
  fi
  stop

  local password port
  password=$(node -p 'crypto.randomUUID()')
  port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')
  mkdir -m 700 "$run"
  echo "$password" >"$run/password"
  if [ "$(id -u)" = 0 ]; then chown -R nobody "$run"; fi

  as_server "$bin/initdb" -D "$run/data" -U memory -A scram-sha-256 --pwfile "$run/password" -E UTF8 --no-locale --no-sync >/dev/null
  as_server "$bin/pg_ctl" -D "$run/data" -l "$run/log" -w start \
    -o "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories=''" >&2 || {
    cat "$run/log" >&2
    exit 1
  }
  echo "postgres://memory:$password@127.0.0.1:$port/postgres"
}

umask 022
if [ -e "$dir" ] && [ ! -O "$dir" ]; then
  echo "$dir belongs to another user. Set POSTGRES_DIR." >&2
  exit 1
fi
case "${1:-}" in
  start) start ;;
  stop) stop ;;
  *) echo "Usage: $0 start|stop" >&2 && exit 2 ;;
esac
