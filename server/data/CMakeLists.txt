throng_library(data
  class_xml.cpp cpp_handles.cpp files.cpp game_data.cpp game_json.cpp game_xml.cpp object_json.cpp
  value_json.cpp xml.cpp)
target_link_libraries(throng_data
  PUBLIC Throng::core nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::tinyxml2)
