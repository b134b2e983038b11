#include "throng/gen/languages.hpp"

namespace throng::gen {
namespace {

/// A key may be any word, so only the constants for classes avoid keywords.
constexpr Reserved typescript_reserved{
    .for_classes =
        "arguments await break case catch class const continue debugger default delete do else "
        "enum eval export exports extends false finally for function globalThis if implements "
        "import in instanceof interface let new null Object package private protected public "
        "require return static super switch this throw true try typeof undefined var void while "
        "with yield",
    .enclosing_names = false};

std::string typescript_comment(std::string_view indent, const Item& item) {
  if (item.description.empty()) return {};
  return fmt::format("{}/** {} */\n", indent, with_references(item.description, "<@*"));
}

std::string typescript_field(std::string_view indent, std::string_view kind, const Item& owner,
                             const Item& field) {
  return fmt::format("{}{}{}: {{ kind: \"{}\", owner: \"{}\", name: \"{}\", type: \"{}\" }},\n",
                     typescript_comment(indent, field), indent, field.identifier, kind, owner.name,
                     field.name, to_string(field.type));
}

std::string typescript_record(const Item& type, const Item& record) {
  std::string out = fmt::format(
      "{}  {}: {{\n    kind: \"record\",\n    owner: \"{}\",\n    name: \"{}\",\n    columns: {{\n",
      typescript_comment("  ", record), record.identifier, type.name, record.name);
  for (const Item& column : record.fields) {
    out += typescript_field("      ", "column", record, column);
  }
  return out + "    },\n  },\n";
}

}  // namespace

std::string write_typescript(const Registry& registry, Audience audience) {
  std::string out(notice);
  for (const Item& type : outline(registry, audience, typescript_reserved)) {
    out += fmt::format("\nexport const {} = {{\n", type.identifier);
    for (const Item& property : type.fields)
      out += typescript_field("  ", "property", type, property);
    for (const Item& record : type.records) out += typescript_record(type, record);
    out += "} as const;\n";
  }
  return out;
}

}  // namespace throng::gen
