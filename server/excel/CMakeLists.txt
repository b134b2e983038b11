# tinyxml2 drops text that is only spaces, which a cell's rich text may be. pugixml keeps it.
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

throng_library(excel
  archive.cpp cell_reader.cpp class_book.cpp data_folder.cpp import.cpp labels.cpp part.cpp
  property_sheet.cpp record_sheet.cpp sheet.cpp starter_books.cpp xlsx_reader.cpp
  xlsx_writer.cpp)
target_link_libraries(throng_excel PUBLIC Throng::data PRIVATE PkgConfig::pugixml PkgConfig::zip)
