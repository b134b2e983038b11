# What `cmake --install` and the .deb hold. The component `runtime` is the programs and the sample
# game's data; `development` is what a game or a client is built against.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(parts core data gm scene net runtime replication store rules script game client)
list(TRANSFORM parts PREPEND throng_ OUTPUT_VARIABLE libraries)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Throng)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runtime)
install(TARGETS throng EXPORT ThrongTargets DESTINATION bin)
install(TARGETS throng-login throng-gate throng-game throng-world DESTINATION bin)
install(DIRECTORY config starter DESTINATION share/throng)
install(DIRECTORY proto DESTINATION share/throng PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY deploy/compose deploy/monitoring DESTINATION share/throng/deploy)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/throng/web DESTINATION share/throng OPTIONAL)
install(FILES docker-compose.yml DESTINATION share/throng)
install(FILES LICENSE DESTINATION share/doc/throng RENAME copyright)

# The compiler's runtime is newer than the distribution's, so the programs bring their own.
set_target_properties(throng throng-login throng-gate throng-game throng-world
  PROPERTIES INSTALL_RPATH $ORIGIN/../lib/throng)
foreach(library libstdc++.so.6 libgcc_s.so.1)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library}
    OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(REAL_PATH ${path} path)
  install(FILES ${path} DESTINATION lib/throng RENAME ${library})
endforeach()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
install(TARGETS ${libraries} EXPORT ThrongTargets INCLUDES DESTINATION include)
install(TARGETS throng_proto EXPORT ThrongTargets INCLUDES DESTINATION include/throng/proto)
foreach(part ${parts})
  get_target_property(folder throng_${part} SOURCE_DIR)
  install(DIRECTORY ${folder}/ DESTINATION include/throng/${part} FILES_MATCHING PATTERN *.hpp)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/proto/throng_proto/ DESTINATION include/throng/proto
        FILES_MATCHING PATTERN *.pb.h)
install(FILES README.md DESTINATION share/doc/throng)
install(DIRECTORY docs DESTINATION share/doc/throng)

write_basic_package_version_file(ThrongConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT ThrongTargets NAMESPACE Throng:: DESTINATION ${package_folder})
install(FILES cmake/ThrongConfig.cmake cmake/Dependencies.cmake cmake/Generators.cmake
              ${PROJECT_BINARY_DIR}/ThrongConfigVersion.cmake
        DESTINATION ${package_folder})

# The .deb depends on the libraries that the programs load, and recommends those to build against.
execute_process(
  COMMAND bash -c [[source scripts/packages.sh && printf '%s, ' "${build_packages[@]}"]]
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  OUTPUT_VARIABLE CPACK_DEBIAN_PACKAGE_RECOMMENDS)
string(REGEX REPLACE ", $" "" CPACK_DEBIAN_PACKAGE_RECOMMENDS "${CPACK_DEBIAN_PACKAGE_RECOMMENDS}")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Throng project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "MMO server cluster")
set(CPACK_PACKAGE_DESCRIPTION
    "The login, gate, game and world servers, a sample game, and libraries for your own.")
set(CPACK_STRIP_FILES ON)
include(CPack)
