#pragma once

#include "throng/data/game_files.hpp"
#include "throng/excel/sheet.hpp"

namespace throng::excel {

/// A name in a cell.
struct Mention {
  std::string name;
  std::string place;
  bool may_be_title = false;
};

/// What one workbook declares. The workbooks that it names have yet to be looked up.
struct ClassBook {
  std::string name;
  std::string file;
  bool declares_members = false;  ///< It has a sheet that makes it a class or a fragment.
  std::optional<Mention> parent;  ///< With an empty name for a class that has none.
  ClassFile members;
  std::vector<Mention> includes;
  std::vector<Mention> copies;  ///< From its Ref sheets.
  std::vector<Mention>
      borrowed;  ///< Columns without a Type, which give values to what it inherits.
  std::vector<ElementSpec> elements;
  std::optional<GameSpec> game;
  std::map<std::string, std::vector<SpawnSpec>> spawn_files;
};

ClassBook read_class_book(const std::string& file, std::vector<Sheet> sheets, Problems& problems);

// Each adds one sheet, whose notes are gone, to the book.

void read_property_sheet(const Sheet& sheet, ClassBook& book, Problems& problems);
void read_record_sheet(const Sheet& sheet, ClassBook& book, Problems& problems);

}  // namespace throng::excel
