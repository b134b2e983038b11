find_package(Catch2 REQUIRED)

set(test_files
  cli/commands cli/noahgameframe
  cluster/adventure cluster/chaos cluster/clients cluster/console cluster/door cluster/faults
  cluster/hostile cluster/large_class cluster/live_change cluster/metrics cluster/play
  cluster/promtool cluster/realm cluster/tls
  core/object core/record core/timers core/value
  data/json data/xml
  demo/rules
  gm/command
  net/proxy_header net/tcp
  replication/convergence replication/replication replication/vectors
  runtime/credentials runtime/settings
  scene/navigation scene/scenes scene/transaction
  script/library script/safety
  sim/durability sim/failover sim/mail sim/reload sim/seeds
  store/contract store/ledger store/migration store/server)
list(TRANSFORM test_files APPEND _test.cpp OUTPUT_VARIABLE test_sources)

throng_messages(probe_messages ${CMAKE_CURRENT_SOURCE_DIR}/cluster probe.proto)
add_library(probe_rules OBJECT cluster/probe_rules.cpp)
target_compile_options(probe_rules PRIVATE ${THRONG_WARNINGS})
target_link_libraries(probe_rules PUBLIC Throng::game probe_messages)
throng_program(probe-game)
target_link_libraries(probe-game PRIVATE probe_rules)

throng_program(throng-tests ${test_sources}
  cluster/cluster.cpp cluster/player.cpp cluster/stored_cluster.cpp sim/sandbox.cpp support/main.cpp)
target_include_directories(throng-tests PRIVATE .)
target_link_libraries(throng-tests
  PRIVATE Throng::bots Throng::data Catch2::Catch2 scratch_servers simulation
          demo_messages demo_rules probe_rules)
add_dependencies(throng-tests probe-game throng throng-game throng-gate throng-login throng-sim
  throng-world)

# The code under test is in the libraries, and assertions are slow to optimise.
target_compile_options(throng-tests PRIVATE -O0)
set_source_files_properties(replication/convergence_test.cpp PROPERTIES COMPILE_OPTIONS -O1)

set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# One CTest test for each file.
foreach(file ${test_files})
  get_filename_component(stem ${file} NAME)
  add_test(NAME ${file} COMMAND throng-tests --filenames-as-tags "[#${stem}_test]~[.]")
  set_tests_properties(${file} PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION "SKIPPED: ")
endforeach()

function(add_script_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set(environment THRONG_BUILD=${PROJECT_BINARY_DIR} CXX=${CMAKE_CXX_COMPILER}
                  PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support)
  set_tests_properties(${name} PROPERTIES
    TIMEOUT 1800 SKIP_REGULAR_EXPRESSION "SKIPPED: " ENVIRONMENT "${environment}")
endfunction()

set(node_tests web/client web/socket)
set(python_tests deploy/tutorial excel/mistakes excel/reading)

# These run compilers, or use what is installed, which a sanitizer's build is not fit for.
if(PROJECT_IS_TOP_LEVEL AND NOT THRONG_SANITIZE)
  list(APPEND python_tests
       deploy/compose deploy/kubernetes deploy/monitoring deploy/package gen/languages)
  list(APPEND node_tests web/pages)
  add_script_test(deploy/smoke ${CMAKE_CURRENT_SOURCE_DIR}/deploy/smoke_test.sh)
endif()

# Debian's own Python is the one that has Debian's libraries.
foreach(name ${python_tests})
  add_script_test(${name} /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
endforeach()

foreach(name ${node_tests})
  add_script_test(${name} ${CMAKE_CURRENT_SOURCE_DIR}/web/run.sh ${name}_test.mjs)
endforeach()

# The longest start first, so that none is left running alone at the end.
foreach(name cluster/adventure cluster/console cluster/faults cluster/hostile deploy/package
             sim/seeds)
  if(TEST ${name})
    set_tests_properties(${name} PROPERTIES COST 100)
  endif()
endforeach()

# The C++ samples in the manual must compile, against the sample game's classes and messages.
foreach(page README docs/classes docs/client docs/console docs/persistence docs/rules docs/scenes)
  string(MAKE_C_IDENTIFIER ${page} name)
  add_custom_command(
    OUTPUT ${name}.cpp
    COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/samples.awk ${PROJECT_SOURCE_DIR}/${page}.md
            > ${name}.cpp
    DEPENDS samples.awk ${PROJECT_SOURCE_DIR}/${page}.md)
  list(APPEND samples ${name}.cpp)
endforeach()
add_library(doc_samples OBJECT ${samples})
set_target_properties(doc_samples PROPERTIES UNITY_BUILD OFF)
target_link_libraries(doc_samples PRIVATE Throng::client Throng::game demo_handles demo_messages)
if(NOT THRONG_SANITIZE)
  add_dependencies(throng-tests doc_samples)
endif()
