whorl_library(os SOURCES linux.cpp)
