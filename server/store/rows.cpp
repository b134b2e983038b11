#include "throng/store/rows.hpp"

#include "throng/core/value.hpp"
#include "throng/store/mail.hpp"

namespace throng {
namespace {

void run_for_ids(Sql& sql, std::string_view head, const std::vector<ObjectId>& ids) {
  BulkStatement statement(sql, {.head = head, .row = "?", .tail = ")"});
  for (const ObjectId id : ids) statement.add({to_string(id)});
  statement.finish();
}

void write_objects(Sql& sql, const std::vector<StoredObject>& objects) {
  BulkStatement place(sql, {"REPLACE INTO objects (id, root, parent, ordinal, class, prototype)"
                            " VALUES ",
                            "(?,?,?,?,?,?)"});
  for (const StoredObject& object : objects) {
    place.add({to_string(object.id), to_string(object.root), to_string(object.parent),
               object.ordinal, object.class_name, object.prototype});
  }
  place.finish();
}

void vacate(Sql& sql, ObjectId root) {
  // Not in the loop's head, where g++ 16 leaks a braced list if the call throws.
  const SqlResult found = sql.run("SELECT id FROM objects WHERE root = ?", {to_string(root)});
  std::vector<ObjectId> tree;
  tree.reserve(found.rows.size());
  for (const SqlRow& row : found.rows) tree.push_back(row.id(0));
  run_for_ids(sql, "DELETE FROM fields WHERE object IN (", tree);
  std::erase(tree, root);
  run_for_ids(sql, "DELETE FROM objects WHERE id IN (", tree);
  sql.run("UPDATE objects SET class = '', prototype = '' WHERE id = ?", {to_string(root)});

  // Most likely a founding that was refused, and any client can cause those. A later epoch is
  // kept, because the cache has seen it.
  sql.run("DELETE FROM objects WHERE id = ? AND epoch = 1", {to_string(root)});
}

}  // namespace

void store_fields(Sql& sql, const std::vector<StoredField>& fields) {
  const bool is_sqlite = sql.dialect() == Sql::Dialect::Sqlite;
  BulkStatement write(sql, {.head = "INSERT INTO fields (object, name, row_index, value) VALUES ",
                            .row = "(?,?,?,?)",
                            .tail = is_sqlite ? " ON CONFLICT DO UPDATE SET value = excluded.value"
                                              : " ON DUPLICATE KEY UPDATE value = VALUES(value)"});
  BulkStatement erase(
      sql, {"DELETE FROM fields WHERE ", "(object = ? AND name = ? AND row_index = ?)", " OR "});
  for (const StoredField& field : fields) {
    if (field.value) {
      write.add({to_string(field.object), field.name, field.row, *field.value});
    } else {
      erase.add({to_string(field.object), field.name, field.row});
    }
  }
  write.finish();
  erase.finish();
}

void store_batch(Sql& sql, int64_t game, const SaveBatch& batch) {
  run_for_ids(sql, "DELETE FROM fields WHERE object IN (", batch.removed);
  run_for_ids(sql, "DELETE FROM objects WHERE id IN (", batch.removed);
  write_objects(sql, batch.placed);
  store_fields(sql, batch.fields);
  for (const auto& [root, scene] : batch.scenes) {
    sql.run("UPDATE objects SET scene = ? WHERE id = ?", {scene, to_string(root)});
  }
  for (const StoredObject& root : batch.founded) {
    sql.run("UPDATE objects SET class = ?, prototype = ? WHERE id = ?",
            {root.class_name, root.prototype, to_string(root.id)});
  }
  for (const ObjectId root : batch.erased) vacate(sql, root);
  mail::erase(sql, batch.consumed);
  mail::write(sql, batch.sent);
  run_for_ids(sql, fmt::format("UPDATE objects SET owner = 0 WHERE owner = {} AND id IN (", game),
              batch.released);
}

}  // namespace throng
