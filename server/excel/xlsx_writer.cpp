#include "throng/excel/xlsx_writer.hpp"

#include <algorithm>

#include "throng/core/value.hpp"
#include "throng/data/xml.hpp"
#include "throng/excel/archive.hpp"

namespace throng::excel {
namespace {

constexpr std::string_view schemas = "http://schemas.openxmlformats.org";

/// One <xf> for each Look. Format 49 is Text.
constexpr std::string_view styles = R"(
<fonts count="3">
  <font><sz val="11"/><name val="Calibri"/></font>
  <font><sz val="11"/><color rgb="FF44546A"/><name val="Calibri"/></font>
  <font><b/><sz val="11"/><color rgb="FFFFFFFF"/><name val="Calibri"/></font>
</fonts>
<fills count="4">
  <fill><patternFill patternType="none"/></fill>
  <fill><patternFill patternType="gray125"/></fill>
  <fill><patternFill patternType="solid"><fgColor rgb="FFE9EEF6"/></patternFill></fill>
  <fill><patternFill patternType="solid"><fgColor rgb="FF2F5496"/></patternFill></fill>
</fills>
<borders count="1"><border/></borders>
<cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="4">
  <xf numFmtId="0" xfId="0"/>
  <xf numFmtId="49" xfId="0" applyNumberFormat="1"/>
  <xf numFmtId="49" fontId="1" fillId="2" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1"/>
  <xf numFmtId="49" fontId="2" fillId="3" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)";

std::string document(std::string_view root, std::string_view space, std::string_view body) {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
      R"(<{0} xmlns="{1}/{2}" xmlns:r="{1}/officeDocument/2006/relationships">{3}</{0}>)",
      root, schemas, space, body);
}

std::string spreadsheet(std::string_view root, std::string_view body) {
  return document(root, "spreadsheetml/2006/main", body);
}

std::string relationships(std::string_view body) {
  return document("Relationships", "package/2006/relationships", body);
}

std::string relationship(std::string_view id, std::string_view type, std::string_view target) {
  return fmt::format(
      R"(<Relationship Id="{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"/>)", id,
      schemas, type, target);
}

std::string content_type(std::string_view part, std::string_view type) {
  return fmt::format(R"(<Override PartName="/xl/{}" ContentType="application/{}.{}+xml"/>)", part,
                     "vnd.openxmlformats-officedocument.spreadsheetml", type);
}

/// A spreadsheet keeps 15 digits of a number, and none of its spelling.
bool survives_as_number(const std::string& text) {
  constexpr size_t most_digits = 15;
  const auto number = parse_value(text, Type::Float);
  return number && text.size() <= most_digits && to_string(*number) == text && text != "-0";
}

void append_cell_text(std::string& out, std::string_view text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto code = static_cast<unsigned char>(text.front());
    if ((code < ' ' && code != '\n') || text.starts_with("_x")) {
      out += fmt::format("_x{:04X}_", code);
    } else {
      append_escaped(out, text.substr(0, 1));
    }
  }
}

void append_cell(std::string& out, const std::string& name, const FormattedSheet::Entry& entry) {
  if (entry.text.empty() && entry.look <= Look::Text) return;

  out += fmt::format(R"(<c r="{}" s="{}")", name, static_cast<int>(entry.look));
  if (entry.text.empty()) {
    out += "/>";
  } else if (entry.look != Look::Text && survives_as_number(entry.text)) {
    out += fmt::format("><v>{}</v></c>", entry.text);
  } else {
    out += R"( t="inlineStr"><is><t xml:space="preserve">)";
    append_cell_text(out, entry.text);
    out += "</t></is></c>";
  }
}

std::string column_formats(const FormattedSheet& sheet) {
  std::vector<size_t> widths(1);
  for (const auto& row : sheet.rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].text.size());
  }

  std::string out;
  for (size_t i = 0; i < widths.size(); ++i) {
    const Look look = i < sheet.columns.size() ? sheet.columns[i] : Look::Text;
    out += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" style="{2}" customWidth="1"/>)",
                       i + 1, std::clamp<size_t>(widths[i] + 2, 12, 40), static_cast<int>(look));
  }
  return out;
}

std::string worksheet(const FormattedSheet& sheet) {
  std::string body;
  if (sheet.holds_heading) {
    body +=
        R"(<sheetViews><sheetView workbookViewId="0">)"
        R"(<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>)"
        "</sheetView></sheetViews>";
  }
  body += "<cols>" + column_formats(sheet) + "</cols><sheetData>";
  uint32_t number = 0;
  for (const auto& row : sheet.rows) {
    body += fmt::format(R"(<row r="{}">)", ++number);
    for (uint32_t i = 0; i < row.size(); ++i) append_cell(body, cell_name(number, i), row[i]);
    body += "</row>";
  }
  return spreadsheet("worksheet", body + "</sheetData>");
}

}  // namespace

void write_xlsx(const std::filesystem::path& path, const std::vector<FormattedSheet>& sheets) {
  FileTexts parts{{"xl/styles.xml", spreadsheet("styleSheet", styles)}};
  std::string entries;
  std::string links = relationship("styles", "styles", "styles.xml");
  std::string types =
      R"(<Default Extension="rels" )"
      R"(ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)" +
      content_type("workbook.xml", "sheet.main") + content_type("styles.xml", "styles");

  size_t number = 0;
  for (const FormattedSheet& sheet : sheets) {
    const std::string id = fmt::format("sheet{}", ++number);
    const std::string part = fmt::format("worksheets/{}.xml", id);
    parts["xl/" + part] = worksheet(sheet);
    entries += fmt::format(R"(<sheet name="{}" sheetId="{}" r:id="{}"/>)", sheet.name, number, id);
    links += relationship(id, "worksheet", part);
    types += content_type(part, "worksheet");
  }

  parts["xl/workbook.xml"] = spreadsheet("workbook", "<sheets>" + entries + "</sheets>");
  parts["xl/_rels/workbook.xml.rels"] = relationships(links);
  parts["_rels/.rels"] = relationships(relationship("book", "officeDocument", "xl/workbook.xml"));
  parts["[Content_Types].xml"] = document("Types", "package/2006/content-types", types);
  Archive::write(path, parts);
}

}  // namespace throng::excel
