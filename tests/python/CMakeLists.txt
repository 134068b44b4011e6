# The Python package's tests import it from the build folder.
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
set(tests "")
foreach(script IN LISTS scripts)
    string(REGEX REPLACE ".*/(.*)_test.py" "\\1" name "${script}")
    add_test(NAME python_${name} COMMAND "${WHORL_PYTHON}" -B -m unittest -v ${name}_test
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    list(APPEND tests python_${name})
endforeach()
add_test(NAME python_numpy2 COMMAND "${WHORL_PYTHON}" -B with_numpy2.py
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")

set(environment "WHORL=$<TARGET_FILE:whorl>" "WHORL_BUILD=${PROJECT_BINARY_DIR}"
                "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
set_tests_properties(${tests} python_numpy2 PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
set_tests_properties(python_numpy2 PROPERTIES SKIP_RETURN_CODE 77)
set_tests_properties(python_examples PROPERTIES PROCESSORS 2)
set_tests_properties(python_session PROPERTIES LABELS quick)
add_dependencies(quick_tests python)
# It runs the build tool, which must not run twice at once in one folder.
set_tests_properties(python_wheel PROPERTIES RUN_SERIAL ON)
