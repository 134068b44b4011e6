# The packages are apart, so that the program needs no development files and the library no OpenGL.
set(WHORL_MAINTAINER "The Whorl developers <nobody@whorl.invalid>" CACHE STRING
    "The name and address in the Debian packages")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "${WHORL_MAINTAINER}")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SOURCE whorl)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fluid sandbox that shows its own errors")

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME whorl)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# GLFW loads OpenGL only as the window opens, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS libgl1)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ffmpeg, zenity | kdialog")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION [[
Stir ink and smoke in two or three dimensions, draw obstacles into a wind
tunnel, and swap any stage of the solver while it runs. Whorl has lessons on
the method, and writes pictures, videos, flow maps and flipbooks.]])

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libwhorl-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS "cmake, whorl")
# The library calls into fmt, whose names change with each major version.
math(EXPR next_fmt "${fmt_VERSION_MAJOR} + 1")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libfmt-dev (>= ${fmt_VERSION_MAJOR}), \
libfmt-dev (<< ${next_fmt}), libglm-dev, libhwy-dev (>= ${hwy_VERSION}), \
libbox2d-dev (>= 2.4), libbox2d-dev (<< 3), libmuparser-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION [[
This is Whorl's solver alone, for games and other programs: a static C++20
library, the C API's header, examples, and the files for CMake and
pkg-config. It needs no window and no OpenGL.]])

if(TARGET whorl_c)
    set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME libwhorl${PROJECT_VERSION_MAJOR})
    set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
    set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
    set(control "${CMAKE_CURRENT_BINARY_DIR}/runtime")
    file(CONFIGURE OUTPUT "${control}/triggers" CONTENT "activate-noawait ldconfig\n")
    set(CPACK_DEBIAN_RUNTIME_PACKAGE_CONTROL_EXTRA "${control}/triggers")
    set(CPACK_DEBIAN_RUNTIME_DESCRIPTION [[
This is the shared library of Whorl's C API, for programs in C, C#, Rust and
other languages. It needs no window and no OpenGL.]])
    string(APPEND CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
           ", ${CPACK_DEBIAN_RUNTIME_PACKAGE_NAME} (= ${PROJECT_VERSION})")
endif()

include(CPack)
