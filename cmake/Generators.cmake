# Code that is generated from a game's own files. A studio's build calls these too.

# throng_messages(TARGET ROOT PROTOS...): a library of protobuf messages. ROOT/a/b.proto is
# included as "a/b.pb.h".
function(throng_messages target root)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${target})
  file(MAKE_DIRECTORY ${out})
  set(sources)
  foreach(proto ${ARGN})
    string(REGEX REPLACE "\\.proto$" ".pb" stem ${proto})
    add_custom_command(
      OUTPUT ${out}/${stem}.cc ${out}/${stem}.h
      COMMAND protobuf::protoc --cpp_out=${out} -I ${root} ${root}/${proto}
      DEPENDS ${root}/${proto}
      COMMENT "Generating messages from ${proto}")
    list(APPEND sources ${out}/${stem}.cc)
  endforeach()
  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${out}>)
  target_link_libraries(${target} PUBLIC protobuf::libprotobuf)
endfunction()

# throng_handles(TARGET DATA_DIR): typed handles for the classes in DATA_DIR, included as
# "classes.hpp" and made again whenever the data changes.
function(throng_handles target data_dir)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${target})
  file(GLOB_RECURSE data_files CONFIGURE_DEPENDS ${data_dir}/*.xml ${data_dir}/*.json)
  add_custom_command(
    OUTPUT ${out}/classes.hpp
    COMMAND Throng::throng gen ${data_dir} --lang cpp --out ${out}
    DEPENDS Throng::throng ${data_files}
    COMMENT "Generating handles from ${data_dir}")
  add_library(${target} INTERFACE ${out}/classes.hpp)
  target_include_directories(${target} SYSTEM INTERFACE ${out})
endfunction()
