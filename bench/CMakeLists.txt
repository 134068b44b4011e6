find_package(benchmark REQUIRED)

add_executable(whorl_bench stages.cpp)
target_link_libraries(whorl_bench PRIVATE whorl_cpu whorl_io benchmark::benchmark_main)
whorl_compile_options(whorl_bench)
