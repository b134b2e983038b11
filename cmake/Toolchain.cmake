# How everything is compiled and where the programs land.

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Throng needs GCC 16, but ${CMAKE_CXX_COMPILER} is version "
                      "${CMAKE_CXX_COMPILER_VERSION}; name another in CXX, in a new build folder")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Designated initialisers leave members out on purpose.
set(THRONG_WARNINGS -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Wno-missing-field-initializers)
if(THRONG_WERROR)
  list(APPEND THRONG_WARNINGS -Werror)
endif()

# Most of a build's time goes on headers, so a target's files are compiled and linted together.
# Names that are private to a file must therefore differ within a target.
set(CMAKE_UNITY_BUILD ${THRONG_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND THRONG_UNITY)
  # g++ takes a joined file for a header, in which private types would be a mistake.
  list(APPEND THRONG_WARNINGS -Wno-subobject-linkage)
endif()

if(THRONG_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=${THRONG_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${THRONG_SANITIZE})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Instrumented code raises this falsely, inside the standard library.
    list(APPEND THRONG_WARNINGS -Wno-maybe-uninitialized)
  endif()
  if(THRONG_SANITIZE STREQUAL "thread")
    # asio uses fences, which TSan does not model and g++ warns about.
    add_compile_options(-Wno-tsan)
  endif()
endif()
