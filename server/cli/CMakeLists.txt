pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)

throng_program(throng
  bots_command.cpp data_commands.cpp gm_client.cpp gm_command.cpp gm_tables.cpp main.cpp
  migrate_command.cpp supervisor.cpp up_command.cpp upkeep_commands.cpp watcher.cpp)
add_executable(Throng::throng ALIAS throng)
target_link_libraries(throng
  PRIVATE Throng::bots Throng::excel Throng::gen Throng::gm Throng::script Throng::store
          CLI11::CLI11 PkgConfig::curl PkgConfig::edit)
target_compile_definitions(throng PRIVATE THRONG_VERSION="${PROJECT_VERSION}")

# `throng up` finds the sample game from its own folder, here as when it is installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/throng)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/share/throng/config SYMBOLIC)
