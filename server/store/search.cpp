#include "throng/store/search.hpp"

#include <algorithm>

#include "throng/core/registry.hpp"
#include "throng/core/text.hpp"
#include "throng/store/accounts.hpp"
#include "throng/store/named_ids.hpp"

namespace throng::search {
namespace {

void find_where(Sql& sql, std::string_view clauses, std::initializer_list<SqlValue> values,
                std::vector<Found>& found) {
  std::string query =
      "SELECT o.id, o.root, r.name, c.account, r.scene, g.id FROM objects o"
      " JOIN objects r ON r.id = o.root LEFT JOIN characters c ON c.id = o.id"
      " LEFT JOIN games g ON g.id = r.owner WHERE o.class <> '' AND ";
  for (const SqlRow& row : sql.run(query.append(clauses), values).rows) {
    if (std::ranges::contains(found, row.id(0), &Found::id)) continue;
    found.push_back({row.id(0), row.id(1), row.text(2), row.text(3), row.text(4), row.number(5)});
  }
}

std::optional<Found> with_id(Sql& sql, ObjectId id) {
  std::vector<Found> found;
  find_where(sql, "o.id = ?", {to_string(id)}, found);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

}  // namespace

std::optional<Found> object(Sql& sql, const std::string& text) {
  const auto parts = split(text, ":");
  const auto name = Name::parse(parts.back());
  if (parts.size() == 2 && parts[0] == scene_class)
    return with_id(sql, named_ids::of_scene(parts[1]));
  if (parts.size() == 2 && name) return with_id(sql, named_ids::of_object(parts[0], name->key));

  // The id first, so that nobody can draw another's ban by taking its id as a name.
  const auto id = parse_value(text, Type::Object);
  if (auto found = id ? with_id(sql, std::get<ObjectId>(*id)) : std::nullopt) return found;
  return name && parts.size() == 1 ? with_id(sql, accounts::character_named(sql, *name))
                                   : std::nullopt;
}

std::vector<Found> characters(Sql& sql, const std::string& text, int64_t most) {
  const std::string key = fold_case(text);
  std::vector<Found> found;
  find_where(sql, "c.account IN (?, ?, ?) ORDER BY c.slot",
             {text, accounts::with_password(key), accounts::with_token(text)}, found);

  // A range, because LIKE would give meaning to the text. No key has the last code point.
  find_where(sql, "c.name_key >= ? AND c.name_key < ? ORDER BY c.name_key LIMIT ?",
             {key, key + "\U0010FFFF", most}, found);
  return found;
}

}  // namespace throng::search
