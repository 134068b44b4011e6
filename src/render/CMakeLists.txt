whorl_library(render
    PUBLIC whorl_gl whorl_live
    PRIVATE PkgConfig::stb)
# Lets the loops that light the smoke be vectorised. Neither changes a result.
whorl_flags(whorl_render GCC -fno-math-errno -fno-trapping-math)

file(GLOB shaders CONFIGURE_DEPENDS LIST_DIRECTORIES false "${PROJECT_SOURCE_DIR}/shaders/*")
whorl_embed(whorl_render embedded_shaders ${shaders})
file(GLOB thumbnails CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/thumbnails/*.jpg")
whorl_embed(whorl_render embedded_thumbnails ${thumbnails})
