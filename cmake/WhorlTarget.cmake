# Warnings and sanitizers, for all of Whorl's own code.
function(whorl_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(whorl_IS_TOP_LEVEL OR WHORL_WERROR)
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            $<$<BOOL:${WHORL_WERROR}>:-Werror>)
    endif()
    if(NOT whorl_IS_TOP_LEVEL)
        # Games often build with -ffast-math, which would drop the checks for NaN.
        target_compile_options(${target} PRIVATE -fno-fast-math)
    endif()
    if(WHORL_SANITIZE)
        set(flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${flags} -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC ${flags})
    endif()
    if(WHORL_FUZZ)
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
endfunction()

# Makes the present folder the library whorl_<name>. Its headers are included as "<name>/x.h"
# through a root that holds this folder alone, so only a target that links it can find them.
# It has every source in the folder and below, but for those after EXCEPT.
# KERNELS include themselves once for each instruction set, so each is compiled by itself.
function(whorl_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT;KERNELS;PUBLIC;PRIVATE")
    set(root "${CMAKE_CURRENT_BINARY_DIR}/include")
    file(MAKE_DIRECTORY "${root}")
    file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${root}/${name}" SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
    list(REMOVE_ITEM sources ${arg_EXCEPT})
    add_library(whorl_${name} STATIC ${sources})
    set_source_files_properties(${arg_KERNELS} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(whorl_${name} PUBLIC "$<BUILD_INTERFACE:${root}>")
    target_link_libraries(whorl_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    whorl_compile_options(whorl_${name})
endfunction()
