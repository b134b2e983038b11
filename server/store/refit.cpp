#include "throng/store/refit.hpp"

#include <set>

#include <fmt/format.h>

#include "throng/core/text.hpp"
#include "throng/data/value_json.hpp"
#include "throng/store/field_codec.hpp"
#include "throng/store/rows.hpp"

namespace throng {
namespace {

constexpr int64_t page_size = 500;

/// One member's stored values, on their way to its present name, type and size.
class MemberRefit {
 public:
  MemberRefit(const Class& type, uint32_t member, const Refit& refit)
      : type_(type), member_(member), name_(type.member_name(member)), refit_(refit) {}

  /// Adds the writes that those objects need to `writes`.
  void take_page(Sql& sql, const std::vector<SqlValue>& objects, std::vector<StoredField>& writes) {
    const std::vector<StoredField> fields = read(sql, objects, refit_.stored_name);
    const bool is_renamed = refit_.stored_name != name_;
    std::set<ObjectId> moving;
    for (const StoredField& field : fields) moving.insert(field.object);

    // The new name may have been in use before.
    for (const StoredField& field :
         is_renamed ? read(sql, objects, name_) : std::vector<StoredField>()) {
      if (!moving.contains(field.object)) {
        take(field, writes);
        continue;
      }
      lose(field, fmt::format("it would be replaced by {}", refit_.stored_name));
      writes.push_back({field.object, name_, field.row});
    }
    for (const StoredField& field : fields) take(field, writes);
  }

  std::optional<std::string> loss(Sql& sql) const {
    if (lost_ == 0) return std::nullopt;
    const auto owner =
        sql.run("SELECT r.name FROM objects o JOIN objects r ON r.id = o.root WHERE o.id = ?",
                {to_string(example_object_)});
    return fmt::format(
        "{}.{}: {} stored {} not fit, such as one of {}: {}", type_.name(), name_, lost_,
        lost_ == 1 ? "value does" : "values do",
        owner.rows.empty() ? to_string(example_object_) : in_quotes(owner.rows[0].text(0)),
        example_);
  }

 private:
  std::vector<StoredField> read(Sql& sql, std::vector<SqlValue> values,
                                const std::string& name) const {
    const std::string statement = fmt::format(
        "SELECT object, row_index, value FROM fields WHERE object IN ({}) AND name = ?"
        " AND row_index {} -1",
        fmt::join(std::vector(values.size(), '?'), ","), type_.property_at(member_) ? "=" : "<>");
    values.emplace_back(name);

    std::vector<StoredField> fields;
    for (SqlRow& row : sql.execute(statement, values).rows) {
      fields.push_back({row.id(0), name, row.number(1), std::move(row.cells[2])});
    }
    return fields;
  }

  void take(const StoredField& field, std::vector<StoredField>& writes) {
    const StoredField fitted{field.object, name_, field.row, fitted_value(field)};
    if (field.name != name_) writes.push_back({field.object, field.name, field.row});
    if (field.name != name_ || fitted.value != field.value) writes.push_back(fitted);
  }

  std::optional<std::string> fitted_value(const StoredField& field) {
    if (const Field* property = type_.property_at(member_)) {
      const auto value = stored_value(field.value.value_or(""), property->type);
      if (value) return field.value;
      lose(field, value.error());
      return std::nullopt;
    }

    const RecordType& record = type_.record_at(member_);
    if (field.row == StoredField::taken_over) return field.value;
    if (field.row < record.capacity) return fitted_row(record, field);
    lose(field, fmt::format("it is row {}, and there is room for rows 0 to {}", field.row,
                            record.capacity - 1));
    return std::nullopt;
  }

  std::string fitted_row(const RecordType& record, const StoredField& field) {
    Json cells = parse_json(field.value.value_or("")).or_throw();
    for (const Field* column : refit_.renamed_columns) {
      if (!cells.contains(column->renamed_from)) continue;
      if (cells.contains(column->name)) {
        lose(field, fmt::format("{} would be replaced by {}", column->name, column->renamed_from));
      }
      cells[column->name] = Json(cells[column->renamed_from]);
      cells.erase(column->renamed_from);
    }

    for (const Field& column : record.columns.fields()) {
      if (!cells.contains(column.name)) continue;
      const auto value = stored_value(value_from_json(cells[column.name]), column.type);
      if (value) continue;
      lose(field, fmt::format("{}: {}", column.name, value.error()));
      cells.erase(column.name);
    }
    return cells.dump();
  }

  void lose(const StoredField& field, std::string why) {
    if (lost_++ > 0) return;
    example_object_ = field.object;
    example_ = std::move(why);
  }

  const Class& type_;
  uint32_t member_;
  const std::string& name_;
  const Refit& refit_;
  size_t lost_ = 0;
  ObjectId example_object_;
  std::string example_;
};

std::vector<SqlValue> page_after(Sql& sql, const std::string& class_name, const SqlValue& last) {
  std::vector<SqlValue> ids;
  const auto found =
      sql.run("SELECT id FROM objects WHERE id > ? AND class = ? ORDER BY id LIMIT ?",
              {last, class_name, page_size});
  ids.reserve(found.rows.size());
  for (const SqlRow& row : found.rows) ids.emplace_back(row.text(0));
  return ids;
}

/// Deletions go first, because a renamed value may take the place of a deleted one.
void write_page(Sql& sql, std::vector<StoredField> writes) {
  const auto rest =
      std::ranges::stable_partition(writes, [](const auto& each) { return !each.value; });
  store_fields(sql, {writes.begin(), rest.begin()});
  store_fields(sql, {rest.begin(), rest.end()});
}

}  // namespace

std::vector<std::string> refit_stored(Sql& sql, const Registry& registry, const MigrationPlan& plan,
                                      RefitMode mode) {
  std::vector<std::string> losses;
  for (const auto& [class_name, refits] : plan.refits) {
    std::vector<MemberRefit> members;
    for (const auto& [member, refit] : refits) {
      members.emplace_back(registry.class_named(class_name), member, refit);
    }

    for (auto page = page_after(sql, class_name, ""); !page.empty();
         page = page_after(sql, class_name, page.back())) {
      std::vector<StoredField> writes;
      for (MemberRefit& member : members) member.take_page(sql, page, writes);
      if (mode == RefitMode::Rewrite) write_page(sql, std::move(writes));
    }
    for (const MemberRefit& member : members) {
      if (auto loss = member.loss(sql)) losses.push_back(std::move(*loss));
    }
  }
  return losses;
}

}  // namespace throng
