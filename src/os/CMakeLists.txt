whorl_library(os PRIVATE fmt::fmt OpenMP::OpenMP_CXX)
