throng_library(replication
  alias_set.cpp compact_changes.cpp compact_decoder.cpp compact_encoder.cpp edits.cpp encoder.cpp
  fanout.cpp mirror.cpp named_decoder.cpp named_encoder.cpp owner_stream.cpp piece_table.cpp
  replicator.cpp schema.cpp survey.cpp view.cpp)
target_link_libraries(throng_replication PUBLIC Throng::net Throng::scene absl::inlined_vector)

# Fan-out counts bits, which would otherwise be a call. x86 has had the instruction since 2008.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(throng_replication PRIVATE -mpopcnt)
endif()
