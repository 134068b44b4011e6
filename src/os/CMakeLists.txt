whorl_library(os PRIVATE fmt::fmt $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
if(WIN32)
    target_compile_definitions(whorl_os PRIVATE _WIN32_WINNT=0x0A00) # Windows 10
    target_link_libraries(whorl_os PRIVATE ole32 shell32 user32 uuid winmm)
endif()
