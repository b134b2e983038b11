#pragma once

#include <map>

#include "throng/store/sql.hpp"
#include "throng/store/stored.hpp"

/// Who may write what. SQL transactions decide it, so there is no consensus to get wrong. Each
/// call may be repeated after an error that left its outcome unknown, and takes effect once.
namespace throng::ownership {

/// One run of a game process.
using GameId = int64_t;

/// What a game calls the connection that carries its batches.
std::string batch_connection_name(GameId game);

void enrol(Sql& sql, GameId game);

/// Advances this game's heartbeat, and returns those of all games that are not revoked.
std::map<GameId, int64_t> beat(Sql& sql, GameId game);

/// From now on that game's batches fail, and whatever it owned may be claimed.
void revoke(Sql& sql, GameId game);

/// Makes sure that a root has a row, vacant if it is new, so that no batch can meet a clash.
void reserve(Sql& sql, ObjectId root, const std::string& name);

struct Claim {
  enum class Outcome : uint8_t { Granted, OwnedByOther, Missing, Revoked };

  Outcome outcome;
  GameId owner = 0;
  StoredTree tree;  ///< If Granted.
};

/// Makes `game` the one writer of a root, under a higher epoch, and loads it.
Claim claim(Sql& sql, GameId game, ObjectId root);

enum class Commit : uint8_t { Done, Revoked };

/// Applies all of the batch or none. `number` counts this game's batches from 1.
Commit commit(Sql& sql, GameId game, int64_t number, const SaveBatch& batch);

}  // namespace throng::ownership
