# The target `python` puts the package, with the C API's library in it, into python/ in the build
# folder. It needs no Python to build, and works with any.
if(NOT PROJECT_IS_TOP_LEVEL)
    return() # The outer project may have a target of that name.
endif()
set(package "${PROJECT_BINARY_DIR}/python/whorl")
file(GLOB modules CONFIGURE_DEPENDS whorl/*.py whorl/py.typed)
set(library "$<TARGET_FILE_PREFIX:whorl_c>whorl${CMAKE_SHARED_LIBRARY_SUFFIX}")

# The folder is made anew, since writing over a library would crash a notebook that has it loaded.
add_custom_command(OUTPUT "${package}/__init__.py"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${package}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${package}"
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:whorl_c>" "${package}/${library}"
    COMMAND "${CMAKE_COMMAND}" -E copy ${modules} "${package}"
    DEPENDS whorl_c ${modules}
    COMMENT "Making the Python package"
    VERBATIM)
add_custom_target(python ALL DEPENDS "${package}/__init__.py")
