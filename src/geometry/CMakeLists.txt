whorl_library(geometry
    PUBLIC whorl_grid
    PRIVATE fmt::fmt)
