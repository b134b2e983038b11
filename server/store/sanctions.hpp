#pragma once

#include "throng/store/sql.hpp"

namespace throng {

/// A row of the `sanctions` table, which only grows. An account's latest of each kind stands.
struct Sanction {
  enum class Kind : uint8_t {
    Ban,
    Mute,
    Reset,  ///< Of the password. It ends every login from before `until`.
  };

  std::string account;
  Kind kind;
  WallTime until;
  std::string reason;
  int64_t id = 0;
};

namespace sanctions {

void add(Sql& sql, const Sanction& sanction);

/// Up to `most` with ids above `after`, oldest first.
std::vector<Sanction> read(Sql& sql, int64_t after, int64_t most);

/// Bans and mutes that still stand, newest first: of one account, or of all for none.
std::vector<Sanction> in_force(Sql& sql, WallTime now, const std::string& account, int64_t most);

}  // namespace sanctions
}  // namespace throng
