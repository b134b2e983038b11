#pragma once

#include <optional>

#include "throng/runtime/names.hpp"
#include "throng/store/sql.hpp"

/// What the GM console keeps: its operators, what they did, and whether the realm is closed.
namespace throng::staff {

struct Operator {
  std::string name;
  std::string role;
};

/// Only a hash of the key is stored. False if the name is taken.
[[nodiscard]] bool add(Sql& sql, const Name& name, const std::string& role, const std::string& key);
[[nodiscard]] bool remove(Sql& sql, const Name& name);
std::vector<Operator> list(Sql& sql);
std::optional<Operator> with_key(Sql& sql, const std::string& key);

struct Deed {
  WallTime time;
  std::string operator_name;
  std::string address;
  std::string line;
  std::string outcome;
  std::string changes;  ///< JSON.
};

/// A deed is written before it is done, so that none goes unrecorded. `key` names it, to `finish`.
void record(Sql& sql, const std::string& key, const Deed& deed);
void finish(Sql& sql, const std::string& key, const std::string& outcome,
            const std::string& changes);

/// Newest first.
std::vector<Deed> latest(Sql& sql, int64_t most);

/// Why logins are refused; empty if they are not.
std::string maintenance(Sql& sql);
void set_maintenance(Sql& sql, const std::string& why);

}  // namespace throng::staff
