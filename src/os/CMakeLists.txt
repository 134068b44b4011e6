whorl_library(os PRIVATE fmt::fmt $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
