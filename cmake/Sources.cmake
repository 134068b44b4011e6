# Compiles the libraries from the sources that scripts/fetch-sources has put in WHORL_SOURCES, for a
# system that has no packages of them. The targets have the names that Libraries.cmake finds. Most
# are a few files, which are listed here because their own builds would take longer to configure.
set(from "${WHORL_SOURCES}")
set(generated "${PROJECT_BINARY_DIR}/libraries")
if(NOT EXISTS "${from}/list")
    message(FATAL_ERROR "${from} has no sources of libraries; run scripts/fetch-sources")
endif()

# Makes the static library <name> from the files that match SOURCES and not EXCEPT.
function(whorl_foreign_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "SOURCES;INCLUDE;PRIVATE;PUBLIC;LINK")
    list(TRANSFORM arg_SOURCES PREPEND "${from}/" REGEX "^[a-z0-9-]+/")
    file(GLOB_RECURSE files ${arg_SOURCES})
    if(arg_EXCEPT)
        list(FILTER files EXCLUDE REGEX "${arg_EXCEPT}")
    endif()
    string(MAKE_C_IDENTIFIER "foreign_${name}" target)
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
    add_library(${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} SYSTEM PUBLIC ${arg_INCLUDE})
    target_compile_definitions(${target} PRIVATE ${arg_PRIVATE} PUBLIC ${arg_PUBLIC})
    target_compile_options(${target} PRIVATE -w $<$<CONFIG:Release>:-O2>)
    target_link_libraries(${target} PUBLIC ${arg_LINK})
endfunction()

set(WHORL_UTFCPP_HEADERS "${from}/headers/usr/include")
foreach(name glm::glm nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus CLI11::CLI11)
    add_library(${name} INTERFACE IMPORTED)
    target_include_directories(${name} INTERFACE "${from}/headers/usr/include")
endforeach()
add_library(FastFloat::fast_float INTERFACE IMPORTED)
target_include_directories(FastFloat::fast_float INTERFACE "${from}/fast-float/include")

whorl_foreign_library(box2d::box2d
    SOURCES box2d/src/collision/*.cpp box2d/src/common/*.cpp INCLUDE "${from}/box2d/include")
# Clang 20 and later refuse this fmt's own format strings when it checks them during compilation.
whorl_foreign_library(fmt::fmt
    SOURCES fmtlib/src/format.cc INCLUDE "${from}/fmtlib/include" PUBLIC FMT_CONSTEVAL=)
whorl_foreign_library(hwy::hwy
    SOURCES highway/hwy/abort.cc highway/hwy/aligned_allocator.cc highway/hwy/per_target.cc
            highway/hwy/targets.cc
    INCLUDE "${from}/highway" PUBLIC HWY_STATIC_DEFINE)
whorl_foreign_library(muparser::muparser
    SOURCES muparser/src/*.cpp EXCEPT "muParser(DLL|Int|Test)"
    INCLUDE "${from}/muparser/include" PUBLIC MUPARSER_STATIC)

whorl_foreign_library(whorl::zlib SOURCES zlib/*.c EXCEPT "/zlib/(.*/|gz)[^/]*$" INCLUDE "${from}/zlib")
whorl_foreign_library(PkgConfig::spng
    SOURCES libspng/spng/spng.c INCLUDE "${from}/libspng/spng" PUBLIC SPNG_STATIC LINK whorl::zlib)
whorl_foreign_library(PkgConfig::zstd
    SOURCES libzstd/lib/common/*.c libzstd/lib/compress/*.c libzstd/lib/decompress/*.c
    INCLUDE "${from}/libzstd/lib" PRIVATE ZSTD_DISABLE_ASM)

file(CONFIGURE OUTPUT "${generated}/exif/config.h" CONTENT "#define GETTEXT_PACKAGE \"\"\n#define LOCALEDIR \"\"\n")
file(CONFIGURE OUTPUT "${generated}/exif/libexif/_stdint.h" CONTENT "#include <stdint.h>\n")
whorl_foreign_library(PkgConfig::exif
    SOURCES libexif/libexif/*.c INCLUDE "${from}/libexif" "${generated}/exif")

file(CONFIGURE OUTPUT "${generated}/stb.c"
     CONTENT "#include <stb_image.h>\n#include <stb_truetype.h>\n")
whorl_foreign_library(PkgConfig::stb
    SOURCES "${generated}/stb.c" INCLUDE "${from}/headers/usr/include/stb"
    PRIVATE STB_IMAGE_IMPLEMENTATION STBI_ONLY_JPEG STBI_ONLY_PNG STB_TRUETYPE_IMPLEMENTATION)

function(whorl_configure_jpeg)
    set(JPEG_LIB_VERSION 62)
    set(VERSION 2.1.5)
    set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
    set(BITS_IN_JSAMPLE 8)
    set(INLINE inline)
    set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
    foreach(feature C_ARITH_CODING D_ARITH_CODING MEM_SRCDST)
        set(${feature}_SUPPORTED ON)
    endforeach()
    foreach(header jconfig.h jconfigint.h jversion.h)
        configure_file("${from}/libjpeg-turbo/${header}.in" "${generated}/jpeg/${header}")
    endforeach()
endfunction()
whorl_configure_jpeg()
# What is left out is SIMD code, programs, and files that other files include.
whorl_foreign_library(JPEG::JPEG
    SOURCES libjpeg-turbo/j*.c EXCEPT "/libjpeg-turbo/[^/]*/|(ext|565|-tj|test|gtran|stdhuff)[.]c$"
    INCLUDE "${from}/libjpeg-turbo" "${generated}/jpeg")

set(imgui imgui/imgui.cpp imgui/imgui_draw.cpp imgui/imgui_tables.cpp imgui/imgui_widgets.cpp
          imgui/misc/cpp/imgui_stdlib.cpp imgui/backends/imgui_impl_opengl3.cpp)
if(EMSCRIPTEN)
    # Only the key codes of GLFW are used, and Emscripten has that header.
    add_library(glfw INTERFACE IMPORTED)
    set(imgui_options IMGUI_IMPL_OPENGL_ES3)
else()
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    foreach(option BUILD_EXAMPLES BUILD_TESTS BUILD_DOCS INSTALL)
        set(GLFW_${option} OFF)
    endforeach()
    add_subdirectory("${from}/glfw3" "${generated}/glfw" EXCLUDE_FROM_ALL)
    set_target_properties(glfw PROPERTIES UNITY_BUILD OFF)
    list(APPEND imgui imgui/backends/imgui_impl_glfw.cpp)
    file(CONFIGURE OUTPUT "${generated}/tinyexr.cpp" CONTENT "#include <zlib.h>\n#include <tinyexr.h>\n")
    whorl_foreign_library(whorl_tinyexr
        SOURCES "${generated}/tinyexr.cpp" INCLUDE "${from}/tinyexr" PRIVATE TINYEXR_IMPLEMENTATION
        PUBLIC TINYEXR_USE_MINIZ=0 LINK whorl::zlib)
endif()
whorl_foreign_library(whorl_imgui
    SOURCES ${imgui} EXCEPT "/examples/" PRIVATE ${imgui_options} LINK glfw
    INCLUDE "${from}/imgui" "${from}/imgui/backends" "${from}/imgui/misc/cpp")

if(WHORL_TESTS)
    whorl_foreign_library(GTest::gmock_main
        SOURCES googletest/googletest/src/gtest-all.cc googletest/googlemock/src/gmock-all.cc
                googletest/googlemock/src/gmock_main.cc
        INCLUDE "${from}/googletest/googletest" "${from}/googletest/googletest/include"
                "${from}/googletest/googlemock" "${from}/googletest/googlemock/include")
    whorl_foreign_library(rapidcheck
        SOURCES rapidcheck/src/*.cpp
        INCLUDE "${from}/rapidcheck/include" "${from}/rapidcheck/extras/gtest/include")
endif()

# Writes the licences of the font and of the libraries that a program holds, as Debian records
# them, into `file`. Further arguments are pairs of a name and the file of its licence.
function(whorl_write_licences file)
    file(GLOB records "${from}/*/debian/copyright" "${from}/headers/usr/share/doc/*/copyright")
    list(FILTER records EXCLUDE REGEX "/(googletest|rapidcheck)/")
    set(pairs "")
    foreach(record IN LISTS records)
        string(REGEX REPLACE "^.*/([^/]+)/copyright$" "\\1" name "${record}")
        if(name STREQUAL "debian")
            string(REGEX REPLACE "^.*/([^/]+)/debian/copyright$" "\\1" name "${record}")
        endif()
        list(APPEND pairs "${name}" "${record}")
    endforeach()
    # The records refer to these texts, and do not repeat them.
    foreach(name Apache-2.0 LGPL-2.1)
        list(APPEND pairs "${name}" "/usr/share/common-licenses/${name}")
    endforeach()
    list(APPEND pairs Inter /usr/share/doc/fonts-inter/copyright ${ARGN})
    set(text "Whorl contains these libraries, under the licences that follow. This software is based\n"
             "in part on the work of the Independent JPEG Group.\n")
    list(JOIN text "" text)
    while(pairs)
        list(POP_FRONT pairs name record)
        if(EXISTS "${record}")
            file(READ "${record}" licence)
            string(APPEND text "\n======== ${name} ========\n\n${licence}")
        endif()
    endwhile()
    file(WRITE "${file}" "${text}")
endfunction()
