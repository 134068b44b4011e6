# Finds the system's libraries. Sources.cmake makes targets of the same names from their sources.
find_package(box2d 2.4 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(muparser REQUIRED)
if(APPLE)
    find_package(FastFloat REQUIRED) # src/base/from_chars.h says why.
endif()

if(WHORL_APP OR WHORL_TESTS OR WHORL_BINDINGS)
    find_package(JPEG REQUIRED)
    find_package(nlohmann_json REQUIRED)
    find_package(PkgConfig REQUIRED)
    find_package(tomlplusplus REQUIRED)
    pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
    pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
    pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
    pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
    # utfcpp is only headers. Its CMake target changed its name in version 4, so a header is sought.
    find_path(WHORL_UTFCPP_HEADERS utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
endif()

if(WHORL_APP)
    find_package(CLI11 REQUIRED)
    find_package(glfw3 3.3 REQUIRED)
    include(cmake/ImGui.cmake)
    # Each distribution gives tinyexr's CMake target another name, so its files are sought.
    find_path(WHORL_TINYEXR_HEADERS tinyexr.h REQUIRED)
    find_library(WHORL_TINYEXR_LIBRARY tinyexr REQUIRED)
    add_library(whorl_tinyexr INTERFACE IMPORTED)
    target_include_directories(whorl_tinyexr INTERFACE "${WHORL_TINYEXR_HEADERS}")
    target_link_libraries(whorl_tinyexr INTERFACE "${WHORL_TINYEXR_LIBRARY}")
endif()

if(WHORL_TESTS)
    find_package(GTest REQUIRED)
    find_package(rapidcheck REQUIRED)
endif()
