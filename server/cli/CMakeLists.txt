pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)

throng_program(throng
  bots_command.cpp data_commands.cpp gm_client.cpp gm_command.cpp gm_tables.cpp main.cpp
  migrate_command.cpp new_command.cpp realm.cpp supervisor.cpp up_command.cpp upkeep_commands.cpp
  watcher.cpp)
add_executable(Throng::throng ALIAS throng)
target_link_libraries(throng
  PRIVATE Throng::bots Throng::excel Throng::game Throng::gen Throng::script
          CLI11::CLI11 PkgConfig::curl PkgConfig::edit)
target_compile_definitions(throng PRIVATE THRONG_VERSION="${PROJECT_VERSION}")

# Programs find these from their own folder, here as when they are installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/throng)
foreach(part config deploy docker-compose.yml starter)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${PROJECT_BINARY_DIR}/share/throng/${part} SYMBOLIC)
endforeach()
