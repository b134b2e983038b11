throng_program(throng
  bots_command.cpp data_commands.cpp gm_client.cpp gm_command.cpp gm_tables.cpp main.cpp
  restored_command.cpp supervisor.cpp up_command.cpp)
target_link_libraries(throng
  PRIVATE Throng::bots Throng::gm Throng::store CLI11::CLI11 PkgConfig::curl PkgConfig::edit)
target_compile_definitions(throng PRIVATE
  THRONG_VERSION="${PROJECT_VERSION}"
  THRONG_SAMPLE_CONFIG="${PROJECT_SOURCE_DIR}/config")
