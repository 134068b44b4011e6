# whorl::whorl is the solver as other programs see it. It gives them the public headers and GLM,
# but not Whorl's internal headers or Highway's settings.
add_library(whorl_solver INTERFACE)
add_library(whorl::whorl ALIAS whorl_solver)
target_compile_features(whorl_solver INTERFACE cxx_std_20)
target_include_directories(whorl_solver INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(whorl_solver INTERFACE
    glm::glm $<LINK_ONLY:whorl_session> $<LINK_ONLY:whorl_cpu>)

# The solver may be linked into a shared library, such as a game's plug-in. Without semantic
# interposition, calls inside it can still be inlined.
foreach(part IN LISTS whorl_solver_parts)
    set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${part} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endforeach()
