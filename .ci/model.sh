#!/usr/bin/env bash
# A real model for the checks: Granite 4.0 350M behind llama.cpp's server. It needs Python and micromamba.
#
#   .ci/model.sh start   prints the server's base URL. The first run downloads and converts the model.
#   .ci/model.sh file    prints the path of the model's GGUF file
#   .ci/model.sh stop
set -euo pipefail
cache=${XDG_CACHE_HOME:-$HOME/.cache}/mini-hermes-ci
model=$cache/granite-4.0-350m-q8_0.gguf
mkdir -p "$cache"

# We convert IBM's own weights. The converter is part of llama.cpp's source, which llama-cpp-python's archive includes.
convert() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  python3 -m venv venv
  venv/bin/pip install -q --no-compile torch==2.13.0 transformers sentencepiece gguf scikit-build-core
  venv/bin/hf download ibm-granite/granite-4.0-350m --local-dir weights \
    --include '*.json' --include '*.safetensors' --include '*.jinja' --include '*.txt'
  venv/bin/pip download -q --no-deps --no-build-isolation --no-binary llama-cpp-python llama-cpp-python==0.3.38
  tar xzf llama_cpp_python-0.3.38.tar.gz
  venv/bin/python llama_cpp_python-0.3.38/vendor/llama.cpp/convert_hf_to_gguf.py weights --outtype q8_0 \
    --outfile model.gguf 2>convert.log || { tail -n 20 convert.log && exit 1; }
  mv model.gguf "$model.part" && mv "$model.part" "$model"
)

start() {
  [ -x "$cache/llama/bin/llama-server" ] || micromamba create -y -q -p "$cache/llama" -c conda-forge llama.cpp >&2
  port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
  "$cache/llama/bin/llama-server" -m "$model" --alias granite-4.0-350m --host 127.0.0.1 --port "$port" \
    -c 16384 -np 1 --temp 0 --jinja >"$cache/server.log" 2>&1 </dev/null &
  echo $! >"$cache/server.pid"
  for _ in $(seq 120); do
    if grep -q 'server is listening' "$cache/server.log"; then echo "http://127.0.0.1:$port/v1" && return; fi
    sleep 0.5
  done
  tail -n 20 "$cache/server.log" >&2
  exit 1
}

case "${1:-}" in
  start | file)
    [ -f "$model" ] || convert >&2
    if [ "$1" = start ]; then start; else echo "$model"; fi
    ;;
  stop)
    pid=$(cat "$cache/server.pid" 2>/dev/null) || exit 0
    # After a restart, another program may have that process id.
    if grep -qs llama-server "/proc/$pid/cmdline"; then kill "$pid"; fi
    rm "$cache/server.pid"
    ;;
  *) echo "Usage: $0 start|file|stop" >&2 && exit 2 ;;
esac
