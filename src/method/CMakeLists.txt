whorl_library(method
    PUBLIC whorl_scene
    PRIVATE box2d::box2d fmt::fmt)
# The first keeps results from depending on inlining. The others let the loops over a liquid be
# vectorised, and change no result.
whorl_flags(whorl_method GCC -ffp-contract=off -fno-math-errno -fno-trapping-math MSVC /fp:precise)
