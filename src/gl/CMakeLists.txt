find_program(GLAD_PROGRAM glad REQUIRED)
set(glad "${CMAKE_CURRENT_BINARY_DIR}/glad")
add_custom_command(OUTPUT "${glad}/src/gl.c" "${glad}/include/glad/gl.h"
    COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=4.3 --extensions=
            --out-path "${glad}" c
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
add_library(whorl_glad STATIC "${glad}/src/gl.c")
target_include_directories(whorl_glad SYSTEM PUBLIC "${glad}/include")
target_compile_definitions(whorl_glad INTERFACE GLFW_INCLUDE_NONE)

whorl_library(gl
    PUBLIC whorl_base whorl_glad
    PRIVATE fmt::fmt glfw PkgConfig::egl ${CMAKE_DL_LIBS})
