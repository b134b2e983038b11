throng_library(game
  cluster_outlet.cpp drain.cpp entrance.cpp game_service.cpp gm_desk.cpp gm_member_commands.cpp
  gm_place_commands.cpp lobby.cpp lua_tests.cpp main.cpp messenger.cpp movement.cpp players.cpp
  reloader.cpp residents.cpp rules.cpp sessions.cpp shared_scenes.cpp snapshot.cpp test_game.cpp
  uploads.cpp warden.cpp whereabouts.cpp)

# A program with its own `main` must be able to link the rest.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(throng_game
  PUBLIC Throng::replication Throng::rules Throng::store
  PRIVATE Throng::script)
