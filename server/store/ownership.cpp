#include "throng/store/ownership.hpp"

#include "throng/core/value.hpp"
#include "throng/store/rows.hpp"

namespace throng::ownership {
namespace {

/// A game is live while it has a row.
bool is_live(Sql& sql, GameId game) {
  return !sql.run("SELECT id FROM games WHERE id = ?", {game}).rows.empty();
}

void load(Sql& sql, ObjectId root, StoredTree& tree) {
  const auto objects = sql.run(
      "SELECT id, parent, ordinal, class, prototype FROM objects WHERE root = ? ORDER BY ordinal",
      {to_string(root)});
  for (const SqlRow& row : objects.rows) {
    tree.objects.push_back({row.id(0), root, row.id(1), row.number(2), row.text(3), row.text(4)});
  }

  auto fields = sql.run(
      "SELECT f.object, f.name, f.row_index, f.value"
      " FROM objects o JOIN fields f ON f.object = o.id WHERE o.root = ?",
      {to_string(root)});
  for (SqlRow& row : fields.rows) {
    tree.fields.push_back({row.id(0), row.text(1), row.number(2), std::move(row.cells[3])});
  }
}

}  // namespace

std::string batch_connection_name(GameId game) {
  return fmt::format("throng batches of {}", game);
}

void enrol(Sql& sql, GameId game) {
  sql.transaction([&] {
    if (is_live(sql, game)) return;
    sql.run("INSERT INTO games (id, last_batch) VALUES (?, 0)", {game});
    sql.run("INSERT INTO heartbeats (game, beats) VALUES (?, 0)", {game});
  });
}

std::map<GameId, int64_t> beat(Sql& sql, GameId game) {
  sql.run("UPDATE heartbeats SET beats = beats + 1 WHERE game = ?", {game});

  std::map<GameId, int64_t> beats;
  const auto live = sql.run("SELECT g.id, h.beats FROM games g JOIN heartbeats h ON h.game = g.id");
  for (const SqlRow& row : live.rows) beats.emplace(row.number(0), row.number(1));
  return beats;
}

void revoke(Sql& sql, GameId game) {
  // A game that stalled in the middle of a batch still holds the lock on its row.
  sql.end_connection(batch_connection_name(game));

  // This waits for that lock, so no batch commits after it. It is no part of a transaction,
  // because this game might stall in turn.
  sql.run("DELETE FROM games WHERE id = ?", {game});
  sql.run("DELETE FROM heartbeats WHERE game = ?", {game});
}

void reserve(Sql& sql, ObjectId root, const std::string& name) {
  const std::string id = to_string(root);
  const auto found = sql.run("SELECT class FROM objects WHERE id = ?", {id});
  if (!found.rows.empty()) {
    const bool is_vacant = found.rows[0].text(0).empty();
    if (is_vacant) sql.run("UPDATE objects SET name = ? WHERE id = ? AND class = ''", {name, id});
    return;
  }

  // If it fails, another game has just done the same.
  std::ignore = passes_unique_keys([&] {
    sql.run(
        "INSERT INTO objects (id, root, parent, ordinal, class, prototype, name)"
        " VALUES (?, ?, '0', 0, '', '', ?)",
        {id, id, name});
  });
}

Claim claim(Sql& sql, GameId game, ObjectId root) {
  using Outcome = Claim::Outcome;
  const std::string id = to_string(root);
  if (!is_live(sql, game)) return {Outcome::Revoked};

  while (true) {
    const auto found =
        sql.run("SELECT owner, epoch, scene, name FROM objects WHERE id = ? AND root = id", {id});
    if (found.rows.empty()) return {Outcome::Missing};

    const GameId owner = found.rows[0].number(0);
    const int64_t epoch = found.rows[0].number(1);
    if (owner == game) {
      Claim granted{Outcome::Granted, game, {epoch, found.rows[0].text(2), found.rows[0].text(3)}};
      load(sql, root, granted.tree);
      return granted;
    }
    if (owner != 0 && is_live(sql, owner)) return {Outcome::OwnedByOther, owner};

    // Whoever moves the epoch on from this value wins. The next round sees who that was.
    sql.run("UPDATE objects SET owner = ?, epoch = ? WHERE id = ? AND epoch = ? AND owner = ?",
            {game, epoch + 1, id, epoch, owner});
  }
}

Commit commit(Sql& sql, GameId game, int64_t number, const SaveBatch& batch) {
  Commit outcome = Commit::Done;
  sql.transaction([&] {
    // The fence. Its row lock orders this batch against a revocation, and against an earlier
    // attempt at the same batch that may still be committing.
    const auto fence = sql.run("UPDATE games SET last_batch = ? WHERE id = ? AND last_batch = ?",
                               {number, game, number - 1});
    if (fence.matched == 1) return store_batch(sql, game, batch);

    const auto applied =
        sql.run("SELECT id FROM games WHERE id = ? AND last_batch >= ?", {game, number});
    outcome = applied.rows.empty() ? Commit::Revoked : Commit::Done;
  });
  return outcome;
}

}  // namespace throng::ownership
