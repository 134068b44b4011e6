# The C API is tested from strict C99, through the shared library.
enable_language(C)
add_executable(c_api_test c_api_test.c)
set_target_properties(c_api_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
target_link_libraries(c_api_test PRIVATE whorl::c $<$<BOOL:${UNIX}>:m>)
whorl_compile_options(c_api_test)
if(WIN32)
    add_custom_command(TARGET c_api_test POST_BUILD VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:whorl_c>" "$<TARGET_FILE_DIR:c_api_test>")
endif()

add_test(NAME c_api COMMAND c_api_test)
set_tests_properties(c_api PROPERTIES LABELS quick TIMEOUT ${WHORL_TEST_SECONDS})
add_dependencies(quick_tests c_api_test)
