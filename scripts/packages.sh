# shellcheck shell=bash
# The Debian packages that Throng needs, and a way to install those that are missing.

# shellcheck disable=SC2034  # The scripts that source this file use them.
{
  build_packages=(
    binutils libc6-dev ninja-build pkgconf
    default-libmysqlclient-dev libabsl-dev libasio-dev libcli11-dev libcurl4-openssl-dev libedit-dev
    libfmt-dev libhiredis-dev liblua5.4-dev libprotobuf-dev libprotoc-dev libpugixml-dev
    librecast-dev librestinio-dev libsodium-dev libspdlog-dev libsqlite3-dev libssl-dev
    libtinyxml2-dev liburing-dev libutf8proc-dev libwslay-dev libzip-dev nlohmann-json3-dev
    prometheus-cpp-dev protobuf-compiler zlib1g-dev
  )
  workbook_packages=(python3-openpyxl python3-xlsxwriter)
  bench_packages=(
    "${workbook_packages[@]}" curl libbenchmark-dev mariadb-client-core mariadb-server-core
    openssl redis-server
  )
  deb_packages=(dpkg-dev file)
  fuzz_packages=(clang-22 libclang-rt-22-dev)
  test_packages=(
    "${deb_packages[@]}" "${workbook_packages[@]}" catch2 chromium curl default-jdk-headless
    iproute2 libreoffice-calc-nogui mariadb-client mariadb-server-core mono-mcs
    openssl python3-protobuf python3-yaml redis-server socat
  )
  lint_packages=(black clang-format-22 clang-tidy-22 flake8 git lua-check mypy shellcheck)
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
