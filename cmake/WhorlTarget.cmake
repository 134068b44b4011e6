# Gives a target the options after GCC if the compiler takes GCC's, as Clang does, and those after
# MSVC if it takes Microsoft's.
function(whorl_flags target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "GCC;MSVC")
    if(MSVC)
        target_compile_options(${target} PRIVATE ${arg_MSVC})
    else()
        target_compile_options(${target} PRIVATE ${arg_GCC})
    endif()
endfunction()

# Sets the warnings, sanitizers and other compiler options that all of Whorl's own code has.
function(whorl_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # The sources are UTF-8 and standard C++, and a batch has more sections than MSVC's default.
    whorl_flags(${target} GCC -fopenmp-simd MSVC /utf-8 /permissive- /Zc:preprocessor /bigobj)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE
            NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    # Warnings are for developers. A build of the program alone is a little faster without them.
    if(WHORL_TESTS OR WHORL_WERROR)
        whorl_flags(${target}
            GCC -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion MSVC /W3)
    endif()
    if(WHORL_WERROR)
        whorl_flags(${target} GCC -Werror MSVC /WX)
    endif()
    if(whorl_IS_TOP_LEVEL)
        # GCC compiles a little faster if it collects no garbage until it holds 512 MB.
        target_compile_options(${target} PRIVATE
            $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
    else()
        # Games often build with fast mathematics, which would drop the checks for NaN.
        whorl_flags(${target} GCC -fno-fast-math MSVC /fp:precise)
    endif()
    if(MSVC AND (WHORL_SANITIZE OR WHORL_FUZZ))
        message(FATAL_ERROR "WHORL_SANITIZE and WHORL_FUZZ need GCC or Clang")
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

# Compiles a library's SIMD kernels in batches. A kernel is a source that includes
# hwy/foreach_target.h, which includes that source again for each instruction set. That cannot work
# inside one of CMake's batches, so these batches have Highway include the whole batch instead.
function(whorl_batch_kernels target)
    set(kernels "")
    foreach(source IN LISTS ARGN)
        file(STRINGS "${source}" is_kernel REGEX "^#include .hwy/foreach_target.h")
        if(is_kernel)
            list(APPEND kernels "${source}")
        endif()
    endforeach()
    if(NOT kernels OR NOT CMAKE_UNITY_BUILD)
        return()
    endif()
    set_source_files_properties(${kernels} PROPERTIES HEADER_FILE_ONLY ON)
    # An edit may turn any of this library's sources into a kernel.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})

    # A batch has at most five kernels, so that a change to one is still quick to build. They are
    # assigned in turn, which spreads the large kernels of one folder over the batches.
    list(LENGTH kernels count)
    math(EXPR last_kernel "${count} - 1")
    math(EXPR last_batch "${last_kernel} / 5")
    math(EXPR batches "${last_batch} + 1")
    foreach(first RANGE ${last_batch})
        set(batch "${CMAKE_CURRENT_BINARY_DIR}/${target}_simd_${first}.cxx")
        set(undefine "#undef HWY_TARGET_INCLUDE\n")
        set(name_batch "${undefine}#define HWY_TARGET_INCLUDE \"${batch}\"\n")
        set(text "${name_batch}#include <hwy/foreach_target.h>\n")
        foreach(index RANGE ${first} ${last_kernel} ${batches})
            list(GET kernels ${index} kernel)
            string(APPEND text "${undefine}#include \"${CMAKE_CURRENT_SOURCE_DIR}/${kernel}\"\n")
        endforeach()
        # Each kernel sets the macro to its own name, so the batch sets it back for the next pass.
        file(CONFIGURE OUTPUT "${batch}" CONTENT "@text@@name_batch@" @ONLY)
        target_sources(${target} PRIVATE "${batch}")
        set_source_files_properties("${batch}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endforeach()
endfunction()

# Makes the library whorl_<name> from every source in the current folder and below, except those
# listed after EXCEPT and those of other systems. PUBLIC and PRIVATE list the targets that it links.
# Its headers are included as "<name>/x.h".
function(whorl_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT;PUBLIC;PRIVATE")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "whorl_library(${name}): unknown arguments ${arg_UNPARSED_ARGUMENTS}")
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
    list(REMOVE_ITEM sources ${arg_EXCEPT})
    list(FILTER sources EXCLUDE REGEX "${whorl_other_systems}")
    add_library(whorl_${name} STATIC ${sources})
    whorl_batch_kernels(whorl_${name} ${sources})
    target_include_directories(whorl_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
    target_link_libraries(whorl_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    whorl_compile_options(whorl_${name})
endfunction()

# In the browser's build, makes a test or a benchmark a program for Node, with the real files.
function(whorl_runs_under_node target)
    if(EMSCRIPTEN)
        target_link_options(${target} PRIVATE -O1 --profiling-funcs -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME
            -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)
        target_link_libraries(${target} PRIVATE embind)
        set_target_properties(${target} PROPERTIES SUFFIX .cjs)
    endif()
endfunction()
