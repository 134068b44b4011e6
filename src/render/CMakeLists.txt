whorl_library(render
    SOURCES bloom.cpp color_map.cpp current.cpp distance_map.cpp flow.cpp flow_textures.cpp
            game_art.cpp lens.cpp look.cpp look_table.cpp rays.cpp renderer.cpp shaders.cpp
            smoke.cpp space_painter.cpp streamlines.cpp thumbnails.cpp tracers.cpp
    PUBLIC whorl_core whorl_gl
    PRIVATE PkgConfig::stb)
# Lets the loops that light the smoke be vectorised. Neither changes a result.
target_compile_options(whorl_render PRIVATE -fno-math-errno -fno-trapping-math)

file(GLOB shaders CONFIGURE_DEPENDS LIST_DIRECTORIES false "${PROJECT_SOURCE_DIR}/shaders/*")
whorl_embed(whorl_render embedded_shaders ${shaders})
file(GLOB thumbnails CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/thumbnails/*.jpg")
whorl_embed(whorl_render embedded_thumbnails ${thumbnails})
