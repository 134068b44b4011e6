set(glad "${CMAKE_CURRENT_BINARY_DIR}/glad")
if(EMSCRIPTEN)
    # WebGL's functions need no loader.
    file(CONFIGURE OUTPUT "${glad}/include/glad/gl.h" CONTENT "#include <GLES3/gl31.h>\n")
    add_library(whorl_glad INTERFACE)
    target_include_directories(whorl_glad SYSTEM INTERFACE "${glad}/include")
else()
    find_program(GLAD_PROGRAM glad REQUIRED)
    add_custom_command(OUTPUT "${glad}/src/gl.c" "${glad}/include/glad/gl.h"
        COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=4.3 --extensions=
                --out-path "${glad}" c
        COMMENT "Generating the OpenGL loader"
        VERBATIM)
    add_library(whorl_glad STATIC "${glad}/src/gl.c")
    target_include_directories(whorl_glad SYSTEM PUBLIC "${glad}/include")
endif()
target_compile_definitions(whorl_glad INTERFACE GLFW_INCLUDE_NONE)

# The headless context comes from EGL where there is one, and else from a hidden window.
option(WHORL_EGL "Render without a display, if EGL is there" ON)
if(WHORL_EGL AND UNIX AND NOT (APPLE OR EMSCRIPTEN))
    pkg_check_modules(egl IMPORTED_TARGET egl)
    if(NOT egl_FOUND)
        message(WARNING "There is no EGL, so `whorl render` will need a display.")
    endif()
endif()
if(TARGET PkgConfig::egl)
    set(headless EXCEPT desktop/hidden_window_context.cpp PRIVATE PkgConfig::egl)
else()
    set(headless EXCEPT desktop/egl_context.cpp)
endif()

whorl_library(gl ${headless}
    PUBLIC whorl_base whorl_glad
    PRIVATE fmt::fmt glfw ${CMAKE_DL_LIBS})
