# This build of Lua raises its errors as C++ exceptions, so that they run destructors.
throng_library(script
  actions.cpp behaviours.cpp binding.cpp calls.cpp copy.cpp definitions.cpp edition.cpp handlers.cpp host.cpp
  messages.cpp objects.cpp records.cpp sandbox.cpp scenes.cpp values.cpp vm.cpp)
target_link_libraries(throng_script PUBLIC Throng::rules PRIVATE Throng::runtime PkgConfig::lua)
