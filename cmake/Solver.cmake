# whorl::whorl, the solver as other programs see it: the public headers and GLM. Whorl's inner
# headers and Highway's settings do not come with it.
add_library(whorl_solver INTERFACE)
add_library(whorl::whorl ALIAS whorl_solver)
target_compile_features(whorl_solver INTERFACE cxx_std_20)
target_include_directories(whorl_solver INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(whorl_solver INTERFACE
    glm::glm $<LINK_ONLY:whorl_session> $<LINK_ONLY:whorl_cpu>)

# It may go into a shared library, such as a game's plug-in. Its calls to itself stay direct.
foreach(part IN LISTS whorl_solver_parts)
    set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${part} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endforeach()
