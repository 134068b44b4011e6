whorl_library(method
    PUBLIC whorl_scene
    PRIVATE box2d::box2d fmt::fmt)
# The first lets one loop be vectorised. The second keeps results from depending on inlining.
target_compile_options(whorl_method PRIVATE -fopenmp-simd -ffp-contract=off)
