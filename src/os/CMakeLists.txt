whorl_library(os SOURCES child.cpp file_chooser.cpp folders.cpp linux.cpp)
