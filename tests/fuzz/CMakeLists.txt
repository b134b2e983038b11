# One libFuzzer program for each parser that Throng has written itself. scripts/fuzz runs them.
foreach(parser browser console decoder frames tickets)
  if(THRONG_FUZZ)
    throng_program(fuzz-${parser} ${parser}.cpp)
    target_link_options(fuzz-${parser} PRIVATE -fsanitize=fuzzer)
  else()
    # Only so that the linter sees it.
    add_library(fuzz-${parser} OBJECT EXCLUDE_FROM_ALL ${parser}.cpp)
  endif()
  target_link_libraries(fuzz-${parser} PRIVATE Throng::gm Throng::replication Throng::runtime)
  list(APPEND fuzzers fuzz-${parser})
endforeach()
add_custom_target(fuzzers DEPENDS ${fuzzers})
