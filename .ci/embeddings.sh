#!/usr/bin/env bash
# Installs what is too heavy for `pnpm install`, outside git, and links it into mem0-style-memory.
#
#   .ci/embeddings.sh          @huggingface/transformers (475 MB), for TEST_EMBEDDINGS=1 and the recall benchmark
#   .ci/embeddings.sh mem0ai   npm's mem0ai, for the speed benchmark; its SQLite driver may compile for minutes
#
# Run it after `pnpm install`.
set -euo pipefail
cd "$(dirname "$0")/.."

case "${1:-transformers}" in
  transformers) name=@huggingface/transformers packages=(@huggingface/transformers@4.3.2) ;;
  mem0ai) name=mem0ai packages=(mem0ai@3.3.1 better-sqlite3@12.11.1) ;;
  *) echo "Usage: $0 [transformers|mem0ai]" >&2 && exit 2 ;;
esac

dir=$PWD/.ci/downloads/${1:-transformers}
mkdir -p "$dir"
echo '*' >.ci/downloads/.gitignore

if [ "$(cat "$dir/installed" 2>/dev/null)" != "${packages[*]}" ]; then
  echo '{ "private": true }' >"$dir/package.json"
  # Otherwise onnxruntime downloads CUDA libraries too.
  ONNXRUNTIME_NODE_INSTALL=skip npm install --prefix "$dir" --no-audit --no-fund "${packages[@]}"
  echo "${packages[*]}" >"$dir/installed"
fi

link=packages/mem0-style-memory/node_modules/$name
mkdir -p "$(dirname "$link")"
ln -sfn "$dir/node_modules/$name" "$link"
