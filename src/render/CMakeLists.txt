whorl_library(render
    SOURCES bloom.cpp color_map.cpp flow.cpp flow_textures.cpp renderer.cpp shaders.cpp tracers.cpp
    PUBLIC whorl_core whorl_gl)

file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
whorl_embed(whorl_render embedded_shaders ${shaders})
