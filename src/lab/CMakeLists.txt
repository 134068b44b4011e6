whorl_library(lab
    SOURCES published.cpp race.cpp reference.cpp validation.cpp viscosity.cpp
    PUBLIC whorl_core
    PRIVATE fmt::fmt)
