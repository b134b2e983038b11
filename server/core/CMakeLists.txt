throng_library(core
  cascade.cpp class.cpp class_builder.cpp error.cpp field.cpp handles.cpp journal.cpp layout.cpp
  object.cpp objects.cpp problems.cpp record.cpp registry.cpp spelling.cpp text.cpp timers.cpp
  value.cpp)
target_link_libraries(throng_core
  PUBLIC fmt::fmt absl::btree absl::flat_hash_map absl::node_hash_map
  PRIVATE absl::strings PkgConfig::utf8proc)
