target_sources(whorl_ui PRIVATE
    charts_card.cpp gallery.cpp instruments.cpp logbook.cpp marks.cpp plot.cpp plot_view.cpp
    tables.cpp)
