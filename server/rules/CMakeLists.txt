throng_library(rules exposed.cpp game.cpp game_storage.cpp gm_commands.cpp)
target_link_libraries(throng_rules PUBLIC Throng::gm Throng::scene PRIVATE Throng::store)
