#include "throng/gen/languages.hpp"

namespace throng::gen {
namespace {

constexpr std::array<std::string_view, 6> lua_types{"integer", "number",        "string",
                                                    "string?", "throng.Vector", "throng.Vector"};

/// What `game`, objects, records and scenes offer, for every game.
constexpr std::string_view lua_api =
#include "lua_api.inc"
    ;

/// Its name is quoted, so any will do.
std::string lua_field(const Item& field, std::string_view type) {
  return fmt::format("---@field [\"{}\"] {}{}{}\n", field.name, type,
                     field.description.empty() ? "" : " # ", field.description);
}

std::string lua_fields(const Item& owner) {
  std::string out;
  for (const Item& field : owner.fields)
    out += lua_field(field, lua_types[static_cast<size_t>(field.type)]);
  return out;
}

}  // namespace

std::string write_lua(const Registry& registry, Audience audience) {
  std::string out = fmt::format("---@meta\n--{}{}", notice.substr(2), lua_api);
  for (const Item& type : outline(registry, audience, {.enclosing_names = false})) {
    std::string records;
    for (const Item& record : type.records) {
      const std::string name = fmt::format("{}.{}", type.name, record.name);
      out += fmt::format("\n---@class {}.Row : throng.Row\n{}", name, lua_fields(record));
      out += fmt::format(
          "\n---@class {0} : throng.Record\n---@field [integer] {0}.Row?\n"
          "---@field add fun(self: {0}, cells?: table, reason?: string): {0}.Row\n"
          "---@field find fun(self: {0}, column: string, value: any): {0}.Row?\n",
          name);
      records += lua_field(record, name);
    }
    out +=
        fmt::format("\n---@class {} : throng.Object\n{}{}", type.name, lua_fields(type), records);
  }
  return out;
}

}  // namespace throng::gen
