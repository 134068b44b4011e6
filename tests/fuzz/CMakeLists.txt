# With WHORL_FUZZ, all the code is instrumented. Without it these are only kept building, against
# the same libFuzzer.
file(GLOB folders "/usr/lib/llvm-22/lib/clang/*/lib/linux")
find_file(WHORL_LIBFUZZER "libclang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR}.a"
          HINTS ${folders} REQUIRED)

foreach(reader scene npy document)
    add_executable(${reader}_fuzzer ${reader}_fuzzer.cpp)
    target_link_libraries(${reader}_fuzzer PRIVATE
        whorl_cpu whorl_io "${WHORL_LIBFUZZER}" Threads::Threads)
    whorl_compile_options(${reader}_fuzzer)
endforeach()
