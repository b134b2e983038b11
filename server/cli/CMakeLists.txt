throng_program(throng
  bots_command.cpp data_commands.cpp main.cpp restored_command.cpp supervisor.cpp up_command.cpp)
target_link_libraries(throng PRIVATE Throng::bots Throng::data Throng::store CLI11::CLI11)
target_compile_definitions(throng PRIVATE
  THRONG_VERSION="${PROJECT_VERSION}"
  THRONG_SAMPLE_CONFIG="${PROJECT_SOURCE_DIR}/config")
