# Every library comes from the distribution; scripts/packages.sh names the packages.
# These are what Throng's libraries link, so the installed CMake package reads this file too.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Protobuf REQUIRED)
find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp REQUIRED)

pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(mysql REQUIRED IMPORTED_TARGET mysqlclient)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(tinyxml2 REQUIRED IMPORTED_TARGET tinyxml2)
pkg_check_modules(uring REQUIRED IMPORTED_TARGET liburing)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Abseil's headers include <ciso646>, which answers with a #warning.
set_property(TARGET absl::config APPEND PROPERTY INTERFACE_COMPILE_OPTIONS -Wno-cpp)

# Debian 12 describes Recast to neither CMake nor pkg-config.
if(NOT TARGET Throng::recast)
  find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
  find_library(RECAST_LIBRARY Recast REQUIRED)
  find_library(DETOUR_LIBRARY Detour REQUIRED)
  add_library(Throng::recast INTERFACE IMPORTED GLOBAL)
  target_include_directories(Throng::recast INTERFACE ${RECAST_INCLUDE_DIR})
  target_link_libraries(Throng::recast INTERFACE ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
endif()
