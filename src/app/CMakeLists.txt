whorl_library(app
    EXCEPT main.cpp
    PUBLIC whorl_gpu whorl_os whorl_session
    PRIVATE whorl_io whorl_analysis whorl_ui CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json
            whorl_tinyexr)
target_compile_definitions(whorl_app PRIVATE "WHORL_VERSION=\"${PROJECT_VERSION}\"")

add_executable(whorl main.cpp)
target_link_libraries(whorl PRIVATE whorl_app)
whorl_compile_options(whorl)
set_target_properties(whorl PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(WIN32)
    add_subdirectory("${PROJECT_SOURCE_DIR}/packaging/windows" "${PROJECT_BINARY_DIR}/windows")
endif()

if(WHORL_INSTALL AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(TARGET whorl POST_BUILD
        COMMAND whorl --man-page > "${PROJECT_BINARY_DIR}/whorl.1"
        BYPRODUCTS "${PROJECT_BINARY_DIR}/whorl.1"
        VERBATIM)
endif()
