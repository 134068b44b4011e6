# The component `library`: the solver, the C API, their headers, and what finds them.
include(CMakePackageConfigHelpers)
set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/whorl")

set_target_properties(whorl_solver PROPERTIES EXPORT_NAME whorl)
install(TARGETS whorl_solver ${whorl_solver_parts} EXPORT whorl-targets
        ARCHIVE COMPONENT library
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/whorl" TYPE INCLUDE COMPONENT library)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples" TYPE DOC COMPONENT library)
install(EXPORT whorl-targets NAMESPACE whorl:: DESTINATION "${folder}" COMPONENT library)

if(TARGET whorl_c)
    # The C API has an export file of its own, which needs none of the solver's dependencies.
    install(TARGETS whorl_c EXPORT whorl-c-targets
            LIBRARY COMPONENT library ARCHIVE COMPONENT library RUNTIME COMPONENT library
            INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(FILES "${PROJECT_SOURCE_DIR}/bindings/c/include/whorl.h" TYPE INCLUDE COMPONENT library)
    install(EXPORT whorl-c-targets NAMESPACE whorl:: DESTINATION "${folder}" COMPONENT library)

    # The paths start at the file's own folder, so the installation can be moved.
    foreach(kind LIBDIR INCLUDEDIR)
        file(RELATIVE_PATH ${kind} "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_${kind}}")
    endforeach()
    configure_file(whorl.pc.in whorl.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/whorl.pc"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig" COMPONENT library)

    # The component `runtime` is the part of `library` that a finished program needs.
    install(TARGETS whorl_c
            LIBRARY COMPONENT runtime NAMELINK_SKIP RUNTIME COMPONENT runtime ARCHIVE COMPONENT library)
endif()

# Programs written for one version keep working with the later ones.
write_basic_package_version_file(whorl-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES whorl-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/whorl-config-version.cmake"
        DESTINATION "${folder}" COMPONENT library)
