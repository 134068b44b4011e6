target_sources(whorl_ui PRIVATE
    autosave.cpp browser.cpp desk.cpp dialog.cpp errands.cpp file_menu.cpp preferences.cpp
    scene_watch.cpp shelf.cpp)
