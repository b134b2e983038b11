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

/// That game's roots that have mail. It costs as much as the game has roots.
std::vector<ObjectId> owned_with_mail(Sql& sql, ownership::GameId game);

inline constexpr size_t most_asleep = 256;

/// A page of the named objects that have mail and no live owner. `after` is the last of the page
/// before.
std::vector<ObjectId> asleep_with_mail(Sql& sql, ObjectId after = {});

}  // namespace throng::mail
