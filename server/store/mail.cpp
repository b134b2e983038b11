#include "throng/store/mail.hpp"

#include "throng/core/value.hpp"
#include "throng/runtime/crypto.hpp"
#include "throng/store/named_ids.hpp"

namespace throng::mail {
namespace {

std::vector<ObjectId> ids_in(const SqlResult& result) {
  std::vector<ObjectId> ids;
  ids.reserve(result.rows.size());
  for (const SqlRow& row : result.rows) ids.push_back(row.id(0));
  return ids;
}

}  // namespace

void write(Sql& sql, const std::vector<Letter>& letters) {
  BulkStatement insert(sql,
                       {"INSERT INTO mail (recipient, wakes, type, body) VALUES ", "(?,?,?,?)"});
  for (const Letter& letter : letters) {
    insert.add({to_string(letter.recipient), int64_t{named_ids::is_object(letter.recipient)},
                letter.type, crypto::to_base64(letter.body)});
  }
  insert.finish();
}

void erase(Sql& sql, const std::vector<int64_t>& ids) {
  BulkStatement statement(sql, {.head = "DELETE FROM mail WHERE id IN (", .row = "?", .tail = ")"});
  for (const int64_t id : ids) statement.add({id});
  statement.finish();
}

std::vector<Letter> read(Sql& sql, ObjectId recipient, int64_t after) {
  const auto found =
      sql.run("SELECT id, type, body FROM mail WHERE recipient = ? AND id > ? ORDER BY id LIMIT ?",
              {to_string(recipient), after, int64_t{page_size}});

  std::vector<Letter> letters;
  for (const SqlRow& row : found.rows) {
    // A damaged letter gets no type, so it fails like any other that no rule can take.
    const auto body = crypto::from_base64(row.text(2));
    letters.push_back({recipient, body ? row.text(1) : "", body.value_or(""), row.number(0)});
  }
  return letters;
}

std::vector<ObjectId> owned_with_mail(Sql& sql, ownership::GameId game) {
  return ids_in(
      sql.run("SELECT o.id FROM objects o WHERE o.owner = ?"
              " AND (SELECT MIN(m.id) FROM mail m WHERE m.recipient = o.id) IS NOT NULL",
              {game}));
}

std::vector<ObjectId> asleep_with_mail(Sql& sql, ObjectId after) {
  return ids_in(sql.run(
      "SELECT o.id FROM (SELECT DISTINCT recipient FROM mail WHERE wakes = 1 AND recipient > ?) m"
      " JOIN objects o ON o.id = m.recipient"
      " WHERE o.class <> '' AND o.owner NOT IN (SELECT id FROM games)"
      " ORDER BY o.id LIMIT ?",
      {to_string(after), int64_t{most_asleep}}));
}

}  // namespace throng::mail
