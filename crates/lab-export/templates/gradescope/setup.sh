#!/usr/bin/env bash
# Gradescope runs this once, as root and with a network, to build the image.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=/dev/null
source source/settings.sh

missing=()
needs() { command -v "$1" > /dev/null || missing+=("$2"); }
needs g++ g++
needs javac default-jdk-headless
needs python3 python3
needs curl curl
if ((${#missing[@]})); then
  apt-get update --quiet
  DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends \
    ca-certificates "${missing[@]}"
fi

# Not in root's home, where the user who runs the programs could not reach it.
if ! command -v rustc > /dev/null; then
  export RUSTUP_HOME="$PWD/rustup" CARGO_HOME="$PWD/cargo"
  curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs |
    sh -s -- -y --no-modify-path --profile minimal --default-toolchain "${rust_version:?}"
  export PATH="$CARGO_HOME/bin:$PATH"
fi
ln -sfn "$(rustc --print sysroot)" rust

# That user may run cardlab, but neither read it nor look into it while it runs.
install -D --mode 711 source/cardlab bin/cardlab

# Grading a sample hand-in builds the Rust libraries, and checks that grading works.
trial=$(mktemp -d)
echo 'use lab_kit as _; fn main() {}' > "$trial/${first_topic:?}.rs"
CARDLAB_CACHE="$PWD/cache" CARDLAB_RUSTC="$PWD/rust/bin/rustc" \
  bin/cardlab autograde "$trial" --course source/course.toml --lang en > "$trial.json"
if grep --quiet '"visibility": "hidden"' "$trial.json"; then
  cat "$trial.json"
  exit 1
fi
rm -r "$trial" "$trial.json"
