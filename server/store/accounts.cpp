#include "throng/store/accounts.hpp"

#include "throng/core/value.hpp"

namespace throng::accounts {

bool create(Sql& sql, const Name& name, const Secret& secret) {
  return passes_unique_keys([&] {
    sql.run(
        "INSERT INTO accounts (name_key, name, password_hash, last_address) VALUES (?, ?, ?, ?)",
        {name.key, name.text, secret.password_hash, secret.last_address});
  });
}

std::optional<Secret> secret_of(Sql& sql, const Name& name) {
  const auto found =
      sql.run("SELECT password_hash, last_address FROM accounts WHERE name_key = ?", {name.key});
  if (found.rows.empty()) return std::nullopt;
  return Secret{found.rows[0].text(0), found.rows[0].text(1)};
}

void note_address(Sql& sql, const Name& name, const std::string& address) {
  sql.run("UPDATE accounts SET last_address = ? WHERE name_key = ?", {address, name.key});
}

bool set_password(Sql& sql, const Name& name, const std::string& password_hash) {
  return sql.run("UPDATE accounts SET password_hash = ?, last_address = '' WHERE name_key = ?",
                 {password_hash, name.key})
             .matched == 1;
}

std::vector<Character> characters(Sql& sql, const std::string& account) {
  const auto found = sql.run(
      "SELECT c.id, c.name, o.scene, g.id FROM characters c JOIN objects o ON o.id = c.id"
      " LEFT JOIN games g ON g.id = o.owner WHERE c.account = ? ORDER BY c.slot",
      {account});

  std::vector<Character> list;
  list.reserve(found.rows.size());
  for (const SqlRow& row : found.rows) {
    list.push_back({row.id(0), row.text(1), row.text(2), row.number(3)});
  }
  return list;
}

ObjectId character_named(Sql& sql, const Name& name) {
  const auto found = sql.run("SELECT id FROM characters WHERE name_key = ?", {name.key});
  return found.rows.empty() ? ObjectId() : found.rows.front().id(0);
}

Creation create_character(Sql& sql, const NewCharacter& character) {
  const std::string id = to_string(character.id);
  // Slots are unique in an account, so two games that race cannot both take the last one.
  while (true) {
    const SqlRow slots =
        sql.run("SELECT COUNT(*), MAX(slot) FROM characters WHERE account = ?", {character.account})
            .rows.at(0);
    if (slots.number(0) >= character.most_per_account) return Creation::AccountFull;

    const auto insert = [&] {
      sql.run(
          "INSERT INTO characters (id, account, slot, name, name_key) VALUES (?, ?, ?, ?, ?)",
          {id, character.account, slots.number(1) + 1, character.name.text, character.name.key});
      sql.run(
          "INSERT INTO objects (id, root, parent, ordinal, class, prototype, name)"
          " VALUES (?, ?, '0', 0, ?, '', ?)",
          {id, id, character.class_name, character.name.text});
    };
    if (passes_unique_keys([&] { sql.transaction(insert); })) return Creation::Created;

    const auto clashes =
        sql.run("SELECT id FROM characters WHERE name_key = ? OR id = ?", {character.name.key, id});
    if (!clashes.rows.empty()) return Creation::NameTaken;
  }
}

}  // namespace throng::accounts
