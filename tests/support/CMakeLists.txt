# Temporary folders, and real Redis and MySQL servers in them, for tests and benchmarks.
add_library(scratch_servers STATIC programs.cpp relay.cpp scratch.cpp servers.cpp)
target_include_directories(scratch_servers PUBLIC ..)
target_compile_options(scratch_servers PRIVATE ${THRONG_WARNINGS})
target_compile_definitions(scratch_servers PRIVATE THRONG_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(scratch_servers PUBLIC Throng::store PRIVATE Throng::data)
