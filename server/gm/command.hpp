#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "throng/core/error.hpp"

namespace throng::gm {

/// Keys keep their order, which is that of a table's columns.
using Json = nlohmann::ordered_json;

/// Each may do all that those before it may. A command for viewers must change nothing.
enum class Role : uint8_t { Viewer, Moderator, Admin };

std::string_view name_of(Role role);
Result<Role> parse_role(std::string_view text);

/// By the names of the parameters. An optional one that was left out is absent.
using Arguments = std::map<std::string, std::string, std::less<>>;

/// A row of the one table that gives the console its parsing, help, completion and rights.
class Command {
 public:
  /// Whom a command acts on, which its first parameter says: PLAYER or OBJECT, SCENE, or else none.
  enum class Target : uint8_t { None, Object, Scene };

  struct Parameter {
    std::string name;
    bool is_optional = false;
    bool takes_rest = false;
  };

  /// `usage` is the name and then the parameters, as in "kick PLAYER [REASON...]". Brackets make
  /// one optional, and dots give the last one the rest of the line. Throws if it is malformed.
  Command(std::string usage, std::string summary, Role role);

  static Command from_json(const Json& json);
  Json to_json() const;

  const std::string& name() const { return name_; }
  const std::vector<Parameter>& parameters() const { return parameters_; }
  const std::string& summary() const { return summary_; }
  Role role() const { return role_; }
  Target target() const;

  /// `line` is what follows the command's name.
  Result<Arguments> bind(std::string_view line) const;

 private:
  std::string usage_;
  std::string summary_;
  Role role_;
  std::string name_;
  std::vector<Parameter> parameters_;
};

}  // namespace throng::gm
