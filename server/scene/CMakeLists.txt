throng_library(scene
  component.cpp grid.cpp ground.cpp nav_mesh.cpp nav_tiles.cpp node.cpp playable.cpp scene.cpp
  scenes.cpp transform.cpp walk.cpp)
target_link_libraries(throng_scene PUBLIC Throng::core PRIVATE Throng::recast)
