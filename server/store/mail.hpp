#pragma once

#include "throng/store/ownership.hpp"

/// The `mail` table. Only batches write it: the sender's adds a letter, and the receiver's deletes
/// it together with what it caused.
namespace throng::mail {

void write(Sql& sql, const std::vector<Letter>& letters);
void erase(Sql& sql, const std::vector<int64_t>& ids);

inline constexpr size_t page_size = 64;

/// One page of a root's letters with ids above `after`, oldest first.
std::vector<Letter> read(Sql& sql, ObjectId recipient, int64_t after);

struct Waiting {
  std::vector<ObjectId> owned;   ///< This game's roots that have mail.
  std::vector<ObjectId> asleep;  ///< Named objects that have mail and no live owner.
};

inline constexpr size_t most_asleep = 256;

/// Those asleep come in pages; `after` is the last of the page before.
Waiting sweep(Sql& sql, ownership::GameId game, ObjectId after = {});

}  // namespace throng::mail
