# shellcheck shell=bash
# The Debian packages that Throng needs, and a way to install those that are missing.

# shellcheck disable=SC2034  # The scripts that source this file use them.
{
  build_packages=(
    g++ cmake ninja-build pkgconf
    default-libmysqlclient-dev libabsl-dev libasio-dev libcli11-dev libfmt-dev libhiredis-dev
    libprotobuf-dev libsodium-dev libspdlog-dev libsqlite3-dev libtinyxml2-dev liburing-dev
    libutf8proc-dev nlohmann-json3-dev protobuf-compiler
  )
  bench_packages=(libbenchmark-dev mariadb-client-core mariadb-server-core redis-server)
  test_packages=(
    catch2 mariadb-client mariadb-server-core python3-protobuf redis-server
  )
  lint_packages=(black clang-format-19 clang-tidy-19 flake8 git mypy shellcheck)
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. If the build fails, install the equivalents of: $*" >&2
    return
  fi

  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  local as_root=()
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi

  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get -qq update >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >&2
}
