#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/runtime/names.hpp"
#include "throng/store/sql.hpp"

/// Accounts and their characters. An account is "user:KEY" if it has a password, and
/// "token:SUBJECT" if a token names it, so nobody can register their way into the other kind.
namespace throng::accounts {

inline constexpr std::string_view password_prefix = "user:";

inline std::string with_password(const std::string& name_key) {
  return std::string(password_prefix) + name_key;
}

inline std::string with_token(const std::string& subject) {
  return "token:" + subject;
}

struct Secret {
  std::string password_hash;
  std::string last_address;  ///< From which the right password last came.
};

/// False if the name is taken, and then nothing changes.
[[nodiscard]] bool create(Sql& sql, const Name& name, const Secret& secret);

std::optional<Secret> secret_of(Sql& sql, const Name& name);
void note_address(Sql& sql, const Name& name, const std::string& address);

/// False if there is no such account.
[[nodiscard]] bool set_password(Sql& sql, const Name& name, const std::string& password_hash);

struct Character {
  ObjectId id;
  std::string name;
  std::string scene;  ///< Empty until it has first played.
  int64_t owner = 0;  ///< The live game that has claimed it, if any.
};

/// In the order in which they were made.
std::vector<Character> characters(Sql& sql, const std::string& account);

/// The null id if there is none.
ObjectId character_named(Sql& sql, const Name& name);

struct NewCharacter {
  ObjectId id;
  std::string account;
  Name name;
  std::string class_name;
  int64_t most_per_account;
};

enum class Creation : uint8_t { Created, NameTaken, AccountFull };

Creation create_character(Sql& sql, const NewCharacter& character);

}  // namespace throng::accounts
