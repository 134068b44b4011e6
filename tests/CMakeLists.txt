find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

function(whorl_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name}_test ${arg_SOURCES})
    target_include_directories(${name}_test PRIVATE .)
    target_compile_definitions(${name}_test PRIVATE "WHORL_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
    target_link_libraries(${name}_test PRIVATE
        whorl_cpu whorl_io GTest::gmock_main rapidcheck ${arg_LINK})
    whorl_compile_options(${name}_test)
    # The tests' own code needs no speed, and builds much faster for it.
    target_compile_options(${name}_test PRIVATE -O1)
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 600)
endfunction()

whorl_test(kernels SOURCES kernels/advection_kernels_test.cpp kernels/flow_kernels_test.cpp
                           kernels/pressure_kernels_test.cpp kernels/source_kernels_test.cpp)
whorl_test(solver SOURCES solver/blow_up_test.cpp solver/method_test.cpp solver/pressure_test.cpp
                          solver/session_test.cpp solver/sources_test.cpp solver/stages_test.cpp
                          solver/transport_test.cpp)
whorl_test(io SOURCES io/files_test.cpp io/scene_reader_test.cpp)
whorl_test(lab SOURCES lab/instruments_test.cpp lab/lessons_test.cpp LINK whorl_lab)
whorl_test(live SOURCES live/live_test.cpp live/sides_test.cpp LINK whorl_live)
if(NOT WHORL_SANITIZE)
    whorl_test(allocation SOURCES solver/allocation_test.cpp)
endif()

if(WHORL_APP)
    whorl_test(ui SOURCES ui/pictures_test.cpp ui/pointer_test.cpp ui/reference_pages_test.cpp
                          ui/workbench_test.cpp
               LINK whorl_ui fmt::fmt)

    # The system's Python first: it is the one that sees the system's numpy and Pillow.
    find_program(WHORL_PYTHON python3 HINTS /usr/bin REQUIRED)
    foreach(name IN ITEMS command_line window)
        add_test(NAME ${name} COMMAND "${WHORL_PYTHON}" -B -m unittest -v ${name}_test
                 WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/program")
        set_tests_properties(${name} PROPERTIES TIMEOUT 900 RUN_SERIAL ON ENVIRONMENT
            "WHORL=$<TARGET_FILE:whorl>;WHORL_BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND}")
    endforeach()
endif()
