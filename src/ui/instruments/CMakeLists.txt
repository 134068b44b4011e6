target_sources(whorl_ui PRIVATE instruments.cpp logbook.cpp tables.cpp)
