throng_library(gen cpp.cpp csharp.cpp java.cpp lua.cpp outline.cpp typescript.cpp)
target_link_libraries(throng_gen PUBLIC Throng::core PRIVATE PkgConfig::utf8proc)
