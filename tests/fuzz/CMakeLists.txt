# With WHORL_FUZZ, all the code is instrumented. Without it these are only kept building, against
# the same libFuzzer. On a system that lacks it, they are compiled and not linked.
file(GLOB folders "/usr/lib/llvm-22/lib/clang/*/lib/linux")
find_file(WHORL_LIBFUZZER "libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a" HINTS ${folders})
if(WHORL_FUZZ AND NOT WHORL_LIBFUZZER)
    message(FATAL_ERROR "The fuzzers need libFuzzer, from the package libclang-rt-22-dev")
endif()

foreach(reader scene npy document formula shape link)
    if(WHORL_LIBFUZZER)
        add_executable(${reader}_fuzzer ${reader}_fuzzer.cpp)
        target_link_libraries(${reader}_fuzzer PRIVATE "${WHORL_LIBFUZZER}" Threads::Threads)
    else()
        add_library(${reader}_fuzzer OBJECT ${reader}_fuzzer.cpp)
    endif()
    target_link_libraries(${reader}_fuzzer PRIVATE whorl_cpu whorl_io)
    whorl_compile_options(${reader}_fuzzer)
endforeach()
