# The solver library compiles pages.cpp itself.
whorl_library(os EXCEPT pages.cpp PRIVATE OpenMP::OpenMP_CXX)
