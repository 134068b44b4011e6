whorl_library(render
    SOURCES bloom.cpp color_map.cpp renderer.cpp shaders.cpp
    PUBLIC whorl_core whorl_gl)

file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
whorl_embed(whorl_render embedded_shaders ${shaders})
