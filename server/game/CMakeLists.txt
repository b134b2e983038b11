throng_library(game
  cluster_outlet.cpp drain.cpp entrance.cpp game.cpp game_service.cpp game_storage.cpp
  gm_commands.cpp gm_desk.cpp gm_member_commands.cpp gm_place_commands.cpp lobby.cpp main.cpp
  messenger.cpp movement.cpp players.cpp reloader.cpp residents.cpp rules.cpp sessions.cpp
  shared_scenes.cpp uploads.cpp warden.cpp whereabouts.cpp)

# A program with its own `main` must be able to link the rest.
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(throng_game PUBLIC Throng::gm Throng::replication Throng::store)
