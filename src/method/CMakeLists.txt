whorl_library(method
    PUBLIC whorl_scene
    PRIVATE box2d::box2d fmt::fmt)
# This keeps results from depending on inlining.
whorl_flags(whorl_method GCC -ffp-contract=off MSVC /fp:precise)
