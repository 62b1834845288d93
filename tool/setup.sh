# shellcheck shell=bash
# Shared by tool/run and tool/test: installs packages, and builds.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# need PACKAGE...: installs those that are missing.
need() {
  local package missing=() sudo=()
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so these are taken as installed: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -q >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}" >&2
}

# need_llvm VERSION
need_llvm() {
  need g++ make cmake ccache git "clang-tidy-$1" "llvm-$1-dev" "libclang-$1-dev" "libclang-cpp$1-dev"
}

# build FOLDER [CMAKE_OPTION...]
build() {
  cmake -S "$root" -B "$root/$1" "${@:2}" >&2
  cmake --build "$root/$1" --parallel "$(nproc)" >&2
}
