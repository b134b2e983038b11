#include "throng/gen/outline.hpp"

#include <set>

#include <utf8proc.h>

#include "throng/core/text.hpp"

namespace throng::gen {
namespace {

/// Calls `visit(code_point, bytes)`, leaving out bytes that are not UTF-8.
template <class Visit>
void each_letter(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
    if (size > 0) visit(code, text.substr(0, size));
    text.remove_prefix(size > 0 ? size : 1);
  }
}

/// Several languages end a line at U+2028, and marks of direction can disguise code.
std::string one_line(std::string_view text) {
  std::string line;
  each_letter(text, [&](utf8proc_int32_t code, std::string_view bytes) {
    const auto category = utf8proc_category(code);
    if (category < UTF8PROC_CATEGORY_ZS || category > UTF8PROC_CATEGORY_CF) {
      line += bytes;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  });
  return std::string(trim(line));
}

/// Hands out identifiers that are distinct within one type or namespace.
class Scope {
 public:
  explicit Scope(const Reserved& reserved, std::initializer_list<std::string_view> enclosing = {}) {
    forbid(reserved.everywhere);
    if (reserved.enclosing_names) taken_.insert(enclosing.begin(), enclosing.end());
  }

  void forbid(std::string_view words) {
    for (const std::string_view word : split(words, " ")) taken_.emplace(word);
  }

  /// Names that are free go first, so that `class` becomes `class__` rather than `class_` move.
  void name(std::initializer_list<std::vector<Item>*> lists) {
    for (const bool only_if_free : {true, false}) {
      for (std::vector<Item>* list : lists) {
        for (Item& item : *list) {
          if (!item.identifier.empty() || (only_if_free && !is_free(item.name))) continue;
          item.identifier = identifier(item.name);
        }
      }
    }
  }

  std::string identifier(std::string name) {
    while (!is_free(name)) name += '_';
    return *taken_.insert(std::move(name)).first;
  }

 private:
  bool is_free(const std::string& name) const {
    // Compilers keep __words__ for themselves.
    const bool is_compilers = name.starts_with("__") && !name.ends_with("___");
    return !is_compilers && !taken_.contains(name);
  }

  std::set<std::string, std::less<>> taken_;
};

Item item_for(const Field& field) {
  return {.name = field.name, .description = one_line(field.description), .type = field.type};
}

Item item_for(const Class& type, Audience audience) {
  const auto is_shown = [&](Flags flags) {
    return audience == Audience::Server || has(flags, Flags::Public | Flags::Private);
  };

  Item item{.name = type.name()};
  for (const Field& field : type.properties().fields()) {
    if (is_shown(field.flags)) item.fields.push_back(item_for(field));
  }
  for (const RecordType& record : type.records()) {
    if (!is_shown(record.flags)) continue;
    Item& table = item.records.emplace_back(record.name, "", one_line(record.description));
    for (const Field& column : record.columns.fields()) table.fields.push_back(item_for(column));
  }
  return item;
}

}  // namespace

std::vector<Item> outline(const Registry& registry, Audience audience, const Reserved& reserved) {
  std::vector<Item> classes;
  for (const auto& type : registry.classes()) {
    Item item = item_for(*type, audience);
    const bool is_empty = item.fields.empty() && item.records.empty();
    if (audience == Audience::Server || !is_empty) classes.push_back(std::move(item));
  }

  Scope top(reserved);
  top.forbid(reserved.for_classes);
  top.name({&classes});
  for (Item& type : classes) {
    Scope members(reserved, {type.identifier});
    members.name({&type.fields, &type.records});
    for (Item& record : type.records) {
      record.columns_type = members.identifier(record.name + "_Columns");
      Scope(reserved, {record.columns_type}).name({&record.fields});
    }
  }
  return classes;
}

std::string with_references(std::string_view text, std::string_view letters, bool only_ascii) {
  std::string out;
  each_letter(text, [&](utf8proc_int32_t code, std::string_view bytes) {
    const bool is_kept = bytes.size() > 1 ? !only_ascii : !letters.contains(bytes);
    out += is_kept ? std::string(bytes) : fmt::format("&#{};", code);
  });
  return out;
}

}  // namespace throng::gen
