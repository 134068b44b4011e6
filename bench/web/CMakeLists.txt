add_executable(whorl_steps steps.cpp)
target_link_libraries(whorl_steps PRIVATE whorl_cpu whorl_io fmt::fmt)
whorl_compile_options(whorl_steps)
whorl_runs_under_node(whorl_steps)
