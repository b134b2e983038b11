throng_library(replication
  compact_decoder.cpp compact_encoder.cpp edits.cpp encoder.cpp fanout.cpp mirror.cpp
  named_decoder.cpp named_encoder.cpp owner_stream.cpp replicator.cpp schema.cpp survey.cpp
  view.cpp)
target_link_libraries(throng_replication PUBLIC Throng::net Throng::scene absl::inlined_vector)
