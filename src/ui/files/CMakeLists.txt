target_sources(whorl_ui PRIVATE errands.cpp)
