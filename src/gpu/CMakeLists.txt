whorl_library(gpu
    PUBLIC whorl_method whorl_gl
    PRIVATE whorl_cpu fmt::fmt)

file(GLOB_RECURSE passes CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/passes/*")
whorl_embed(whorl_gpu embedded_passes ${passes})
