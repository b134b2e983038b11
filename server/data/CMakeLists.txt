throng_library(data
  files.cpp game_data.cpp game_files.cpp game_json.cpp game_xml.cpp object_json.cpp tag.cpp
  tag_forms.cpp value_json.cpp xml.cpp xml_writer.cpp)
target_link_libraries(throng_data
  PUBLIC Throng::core nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::tinyxml2)
