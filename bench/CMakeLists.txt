find_package(benchmark REQUIRED)

add_executable(whorl_bench artwork.cpp bodies.cpp diffusion.cpp recording.cpp stages.cpp world.cpp)
target_link_libraries(whorl_bench PRIVATE whorl_cpu whorl_io benchmark::benchmark_main)
whorl_compile_options(whorl_bench)

add_executable(whorl_limits limits.cpp peaks.cpp)
set_target_properties(whorl_limits PROPERTIES UNITY_BUILD OFF)
target_include_directories(whorl_limits PRIVATE .)
target_link_libraries(whorl_limits PRIVATE whorl_cpu whorl_io fmt::fmt)
whorl_compile_options(whorl_limits)

if(WHORL_APP)
    target_sources(whorl_bench PRIVATE tracers.cpp)
    target_link_libraries(whorl_bench PRIVATE whorl_render)

    add_executable(whorl_gpu_bench gpu.cpp)
    target_link_libraries(whorl_gpu_bench PRIVATE whorl_cpu whorl_gpu whorl_io fmt::fmt)
    whorl_compile_options(whorl_gpu_bench)
endif()
