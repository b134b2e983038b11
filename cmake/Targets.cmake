# The two kinds of thing that this tree compiles.

# throng_library(NAME SOURCES...): the current folder as the library Throng::NAME.
# Its headers are included as "throng/NAME/...", and only by targets that link it.
function(throng_library name)
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root}/throng)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/throng/${name} SYMBOLIC)

  add_library(throng_${name} STATIC ${ARGN})
  add_library(Throng::${name} ALIAS throng_${name})
  set_target_properties(throng_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(throng_${name} PUBLIC $<BUILD_INTERFACE:${include_root}>)
  target_compile_features(throng_${name} PUBLIC cxx_std_23)
  target_compile_options(throng_${name} PRIVATE ${THRONG_WARNINGS})
endfunction()

# throng_program(NAME SOURCES...): an executable in bin/.
function(throng_program name)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE ${THRONG_WARNINGS})
endfunction()
