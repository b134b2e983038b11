throng_library(game
  entrance.cpp game.cpp game_service.cpp lobby.cpp main.cpp messenger.cpp movement.cpp players.cpp
  rules.cpp sessions.cpp uploads.cpp)
target_link_libraries(throng_game PUBLIC Throng::data Throng::replication Throng::store)
