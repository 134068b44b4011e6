whorl_library(lab
    SOURCES published.cpp race.cpp viscosity.cpp
    PUBLIC whorl_core)
