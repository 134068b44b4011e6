whorl_library(os SOURCES child.cpp linux.cpp)
