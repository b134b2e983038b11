throng_library(scene
  component.cpp grid.cpp node.cpp playable.cpp scene.cpp scenes.cpp transform.cpp)
target_link_libraries(throng_scene PUBLIC Throng::core)
