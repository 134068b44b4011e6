whorl_library(os SOURCES child.cpp folders.cpp linux.cpp)
