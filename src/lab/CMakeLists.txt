whorl_library(lab
    SOURCES race.cpp viscosity.cpp
    PUBLIC whorl_core)
