# The component `library`: the solver, its headers, and what find_package(whorl) reads.
include(CMakePackageConfigHelpers)
set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/whorl")

set_target_properties(whorl_solver PROPERTIES EXPORT_NAME whorl)
install(TARGETS whorl_solver ${whorl_solver_parts} EXPORT whorl-targets
        ARCHIVE COMPONENT library
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/whorl" TYPE INCLUDE COMPONENT library)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples" TYPE DOC COMPONENT library)
install(EXPORT whorl-targets NAMESPACE whorl:: DESTINATION "${folder}" COMPONENT library)

# Programs written for one version keep working with the later ones.
write_basic_package_version_file(whorl-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES whorl-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/whorl-config-version.cmake"
        DESTINATION "${folder}" COMPONENT library)
