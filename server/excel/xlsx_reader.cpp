#include "throng/excel/xlsx_reader.hpp"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <future>
#include <ranges>
#include <span>

#include "throng/core/text.hpp"
#include "throng/excel/cell_reader.hpp"

namespace throng::excel {
namespace {

constexpr uint32_t most_sheet_rows = 1'048'576;
constexpr uint32_t most_sheet_columns = 16'384;
constexpr size_t most_sheets = 1000;
constexpr size_t most_cells = 16'000'000;

/// A sheet's XML, cut between rows. As one tree it would take five times its size, and be slow.
struct SheetPieces {
  explicit SheetPieces(std::string_view xml) : rest(xml.substr(0, xml.find("sheetData"))) {
    constexpr size_t piece_size = size_t{64} << 10;
    const std::string closing = "</" + rest.substr(rest.rfind('<') + 1);
    const size_t end = xml.rfind(closing + "sheetData");
    if (end == std::string_view::npos) {
      rest = xml;
      return;
    }

    const size_t start = xml.find('>', rest.size()) + 1;
    rest = std::string(xml.substr(0, start)).append(xml.substr(end));
    const std::string row_end = closing + "row>";
    for (std::string_view left = xml.substr(start, end - start); !trim(left).empty();) {
      const size_t cut = std::min(left.find(row_end, piece_size), left.size()) + row_end.size();
      left.remove_prefix(rows.emplace_back(left.substr(0, cut)).size());
    }
  }

  std::string rest;  ///< All but the rows.
  std::vector<std::string_view> rows;
};

struct Spot {
  uint32_t row = 0;
  uint32_t column = 0;
};

Spot spot_named(std::string_view name) {
  Spot spot;
  const size_t letters = std::min(name.find_first_of("0123456789"), name.size());
  for (const char letter : name.substr(0, letters))
    spot.column = (spot.column * 26) + (letter & 0x1f);
  std::from_chars(name.begin() + letters, name.end(), spot.row);
  if (letters > 3 || --spot.column >= most_sheet_columns || spot.row > most_sheet_rows) {
    throw Error("it is damaged: {} is not a cell", in_quotes(name));
  }
  return spot;
}

class WorkbookReader {
 public:
  explicit WorkbookReader(const std::filesystem::path& path) : archive_(path) {}

  std::vector<Sheet> read(const std::string& file) {
    std::string main_part = "xl/workbook.xml";
    for (const auto& [id, relation] : relations_of(archive_, "")) {
      if (relation.type == "officeDocument") main_part = relation.path;
    }
    const Part book(archive_, main_part);
    values_.take_settings(book.root());

    auto relations = relations_of(archive_, main_part);
    for (const auto& [id, relation] : relations) {
      if (relation.type == "sharedStrings" && !reading_strings_.valid()) {
        reading_strings_ =
            std::async(std::launch::async,
                       [this, path = relation.path, xml = archive_.read(relation.path)]() mutable {
                         values_.read_strings(Part(std::move(xml), path).root());
                       });
      }
      if (relation.type == "styles") values_.read_styles(Part(archive_, relation.path).root());
    }

    std::vector<Sheet> sheets;
    each_named(child_named(book.root(), "sheets"), "sheet", [&](Node entry) {
      if (sheets.size() == most_sheets) throw Error("it has more than {} sheets", most_sheets);
      const auto id =
          entry.find_attribute([](auto each) { return local_name(each.name()) == "id"; });
      sheets.push_back(
          {file, entry.attribute("name").value(), read_sheet(relations[id.value()].path)});
    });
    return sheets;
  }

 private:
  std::vector<Row> read_sheet(const std::string& path) {
    const std::string xml = archive_.read(path);
    const SheetPieces pieces(xml);
    const Part rest(pieces.rest, path);
    if (child_named(rest.root(), "sheetData").first_child()) throw Error("{} is not UTF-8", path);

    if (reading_strings_.valid()) reading_strings_.get();

    // This is most of an import's work, so two threads share it.
    const std::span<const std::string_view> all = pieces.rows;
    auto later = std::async(std::launch::async,
                            [&] { return read_rows(all.subspan(all.size() / 2), path); });
    std::vector<Row> rows = read_rows(all.first(all.size() / 2), path);
    rows.append_range(later.get() | std::views::as_rvalue);

    uint32_t last = 0;
    for (Row& row : rows) {
      if (row.number == 0) row.number = last + 1;
      if (row.number <= std::exchange(last, row.number) || last > most_sheet_rows) {
        throw Error("it is damaged: row {} is out of order", last);
      }
    }
    std::erase_if(rows, [](const Row& row) { return row.cells.empty(); });
    for (const Node range : child_named(rest.root(), "mergeCells")) {
      spread(split(range.attribute("ref").value(), ":"), rows);
    }
    return rows;
  }

  std::vector<Row> read_rows(std::span<const std::string_view> pieces, const std::string& path) {
    std::vector<Row> rows;
    std::vector<Cell> cells;
    for (const std::string_view piece : pieces) {
      each_named(Part(std::string(piece), path).top(), "row", [&](Node entry) {
        read_cells(entry, cells);
        rows.push_back({entry.attribute("r").as_uint(),
                        {std::move_iterator(cells.begin()), std::move_iterator(cells.end())}});
      });
    }
    return rows;
  }

  void read_cells(Node row, std::vector<Cell>& cells) {
    cells.clear();
    size_t bytes = 0;
    uint32_t next = 0;
    each_named(row, "c", [&](Node node) {
      const RawCell raw(node);
      const uint32_t column = raw.name.empty() ? next : spot_named(raw.name).column;
      if (column < next || column >= most_sheet_columns) {
        throw Error("it is damaged: {} is out of order", raw.name);
      }
      next = column + 1;

      Cell cell = values_.read_cell(raw);
      cell.column = column;
      bytes += cell.text.size();
      if (bytes > largest_data_file) count(0, bytes);
      if (!cell.text.empty()) cells.push_back(std::move(cell));
    });
    count(std::max<size_t>(cells.size(), 1), bytes);
  }

  /// Only the first of several merged cells holds their value. People read it in each row.
  void spread(const std::vector<std::string_view>& range, std::vector<Row>& rows) {
    const Spot first = spot_named(range.front());
    const Spot last = spot_named(range.back());
    auto row = std::ranges::lower_bound(rows, first.row, {}, &Row::number);
    if (row == rows.end() || row->number != first.row || !row->at(first.column)) return;

    row->is_banner |= row->cells.size() == 1 && last.column > first.column;
    Cell cell = *row->at(first.column);
    for (; row != rows.end() && row->number <= last.row; ++row) {
      const uint32_t right = row->is_banner ? first.column : last.column;
      for (cell.column = first.column; cell.column <= right; ++cell.column) {
        count(1, cell.text.size());
        if (row->at(cell.column)) continue;
        row->cells.insert(std::ranges::lower_bound(row->cells, cell.column, {}, &Cell::column),
                          cell);
      }
    }
  }

  /// A shared string or a merged cell takes little room in the file, however often it is used.
  void count(size_t cells, size_t bytes) {
    cells_ += cells;
    text_size_ += bytes;
    if (cells_ <= most_cells && text_size_ <= largest_data_file) return;
    throw Error("it has more than {} cells, or {} MiB of text", most_cells,
                largest_data_file >> 20);
  }

  Archive archive_;
  CellReader values_;
  std::atomic<size_t> cells_ = 0;
  std::atomic<size_t> text_size_ = 0;
  std::future<void> reading_strings_;  ///< While the first sheet is unpacked.
};

}  // namespace

Result<std::vector<Sheet>> read_xlsx(const std::filesystem::path& path, const std::string& name) {
  try {
    return WorkbookReader(path).read(name);
  } catch (const Error& error) {
    return Failure{error.what()};
  }
}

}  // namespace throng::excel
