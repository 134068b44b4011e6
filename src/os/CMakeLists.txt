whorl_library(os PRIVATE OpenMP::OpenMP_CXX)
