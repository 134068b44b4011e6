set(WHORL_TEST_SECONDS 1200 CACHE STRING "How long one program of tests may take")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)

# This target builds the programs that the tests with the label `quick` need.
add_custom_target(quick_tests)

# Makes the program <name>_test from the folder <name>, and registers it with CTest. QUICK puts it
# in `scripts/test quick`. SHARDED registers it as two halves, which can run at the same time.
function(whorl_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "QUICK;SHARDED" "" "LINK")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
         ${name}/*_test.cpp)
    list(FILTER sources EXCLUDE REGEX "${whorl_other_systems}")
    add_executable(${name}_test ${sources})
    target_include_directories(${name}_test PRIVATE .)
    target_compile_definitions(${name}_test PRIVATE "WHORL_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
    target_link_libraries(${name}_test PRIVATE
        whorl_cpu whorl_io GTest::gmock_main rapidcheck ${arg_LINK})
    whorl_compile_options(${name}_test)
    whorl_runs_under_node(${name}_test)
    # The tests' own code needs no speed, and builds much faster for it.
    whorl_flags(${name}_test GCC $<IF:$<BOOL:${WHORL_SANITIZE}>,-O0,-O1>)
    if(WHORL_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL Linux)
        # The linker keeps the first copy of each inline function. The solver's are optimised and
        # the test's are not, so the solver goes first, which halves the time of a step.
        list(TRANSFORM whorl_solver_parts REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE solver)
        target_link_options(${name}_test PRIVATE
            LINKER:--whole-archive ${solver} LINKER:--no-whole-archive)
    endif()

    set(tests ${name})
    if(arg_SHARDED)
        set(tests ${name}.0 ${name}.1)
    endif()
    foreach(test IN LISTS tests)
        set(environment RC_PARAMS=seed=1)
        if(test MATCHES "[.]([01])$")
            list(APPEND environment GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=${CMAKE_MATCH_1})
        endif()
        add_test(NAME ${test} COMMAND ${name}_test --gtest_brief=1)
        set_tests_properties(${test} PROPERTIES
            ENVIRONMENT "${environment}" TIMEOUT ${WHORL_TEST_SECONDS})
    endforeach()
    if(arg_QUICK)
        set_tests_properties(${tests} PROPERTIES LABELS quick)
        add_dependencies(quick_tests ${name}_test)
    endif()
endfunction()

whorl_test(kernels QUICK)
whorl_test(solver QUICK SHARDED LINK fmt::fmt)
whorl_test(io QUICK LINK whorl_os JPEG::JPEG PkgConfig::spng)
whorl_test(analysis QUICK LINK whorl_analysis)
whorl_test(live QUICK LINK whorl_live)
if(NOT WHORL_SANITIZE)
    whorl_test(allocation QUICK)
endif()
if(WIN32)
    whorl_test(os LINK whorl_os)
    add_executable(stand_in os/windows/stand_in.cpp)
    target_link_libraries(stand_in PRIVATE whorl_os)
    whorl_compile_options(stand_in)
    add_dependencies(os_test stand_in)
endif()
if(WHORL_FUZZ OR NOT (WHORL_SANITIZE OR CMAKE_CROSSCOMPILING))
    add_subdirectory(fuzz)
endif()
if(WHORL_BINDINGS AND (WIN32 OR NOT CMAKE_CROSSCOMPILING))
    add_subdirectory(c)
endif()

if(WHORL_APP AND NOT EMSCRIPTEN)
    whorl_test(gpu LINK whorl_gpu whorl_live)
    whorl_test(ui QUICK LINK whorl_ui fmt::fmt)
    add_dependencies(ui_test whorl)
    target_compile_definitions(ui_test PRIVATE "WHORL_PROGRAM=\"$<TARGET_FILE:whorl>\"")

    # The system's Python is preferred, since it is the one that sees the system's numpy and Pillow.
    find_program(WHORL_PYTHON python3 HINTS /usr/bin REQUIRED)
    file(GLOB scripts CONFIGURE_DEPENDS program/*_test.py)
    foreach(script IN LISTS scripts)
        string(REGEX REPLACE ".*/(.*)_test.py" "\\1" name "${script}")
        add_test(NAME ${name} COMMAND "${WHORL_PYTHON}" -B -m unittest -v ${name}_test
                 WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/program")
        set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
            "WHORL=$<TARGET_FILE:whorl>;WHORL_BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND}")
        file(STRINGS "${script}" opens_windows REGEX "^from .* import .*(Desktop|Window)")
        if(opens_windows)
            set_tests_properties(${name} PROPERTIES RUN_SERIAL ON)
        endif()
    endforeach()
    add_test(NAME repository COMMAND "${WHORL_PYTHON}" -B -m unittest discover -p *_test.py
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/repository")
    set_tests_properties(command_line repository PROPERTIES LABELS quick)
    add_dependencies(quick_tests whorl)
    set_tests_properties(gpu validation PROPERTIES COST 1000) # The longest tests start first.
    if(WHORL_BINDINGS AND NOT (WHORL_SANITIZE OR CMAKE_CROSSCOMPILING))
        add_subdirectory(python)
    endif()
endif()
