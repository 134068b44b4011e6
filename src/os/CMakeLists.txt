whorl_library(os SOURCES folders.cpp child.cpp linux.cpp)
