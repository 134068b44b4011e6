find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
set(WHORL_TEST_SECONDS 1200 CACHE STRING "How long one program of tests may take")

# Each folder is one program.
function(whorl_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*_test.cpp)
    add_executable(${name}_test ${sources})
    target_include_directories(${name}_test PRIVATE .)
    target_compile_definitions(${name}_test PRIVATE "WHORL_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
    target_link_libraries(${name}_test PRIVATE
        whorl_cpu whorl_io GTest::gmock_main rapidcheck ${arg_LINK})
    whorl_compile_options(${name}_test)
    # The tests' own code needs no speed, and builds much faster for it.
    target_compile_options(${name}_test PRIVATE $<IF:$<BOOL:${WHORL_SANITIZE}>,-O0,-O1>)
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT ${WHORL_TEST_SECONDS})
endfunction()

whorl_test(kernels)
whorl_test(solver LINK fmt::fmt)
whorl_test(io LINK whorl_os JPEG::JPEG PkgConfig::spng)
whorl_test(analysis LINK whorl_analysis)
whorl_test(live LINK whorl_live)
if(NOT WHORL_SANITIZE)
    whorl_test(allocation)
endif()
if(WHORL_FUZZ OR NOT (WHORL_SANITIZE OR CMAKE_CROSSCOMPILING))
    add_subdirectory(fuzz)
endif()

if(WHORL_APP)
    whorl_test(gpu LINK whorl_gpu whorl_live)
    set_tests_properties(gpu PROPERTIES COST 1) # The longest goes first.
    whorl_test(ui LINK whorl_ui fmt::fmt)
    add_dependencies(ui_test whorl)
    target_compile_definitions(ui_test PRIVATE "WHORL_PROGRAM=\"$<TARGET_FILE:whorl>\"")

    # The system's Python first: it is the one that sees the system's numpy and Pillow.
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
endif()
