#include "throng/gm/command.hpp"

#include <array>
#include <ranges>

#include "throng/core/text.hpp"
#include "throng/gm/line.hpp"

namespace throng::gm {
namespace {

constexpr std::array<std::string_view, 3> role_names{"viewer", "moderator", "admin"};

Command::Parameter parse_parameter(std::string_view word) {
  Command::Parameter parameter{.is_optional = word.starts_with('[') && word.ends_with(']')};
  if (parameter.is_optional) word = word.substr(1, word.size() - 2);
  parameter.takes_rest = word.ends_with("...");
  parameter.name = word.substr(0, word.size() - (parameter.takes_rest ? 3 : 0));
  return parameter;
}

/// As typed, so that JSON needs no escapes; unless all of it is one quoted word.
std::string rest_of(std::string_view line) {
  std::string_view after = line;
  const auto word = take_word(after);
  return line.starts_with('"') && word && after.empty() ? *word : std::string(line);
}

}  // namespace

std::string_view name_of(Role role) {
  return role_names.at(static_cast<size_t>(role));
}

Result<Role> parse_role(std::string_view text) {
  for (size_t i = 0; i < role_names.size(); ++i) {
    if (equal_ignoring_case(text, role_names[i])) return static_cast<Role>(i);
  }
  return failure("{} is not viewer, moderator or admin", in_quotes(text));
}

Command::Command(std::string usage, std::string summary, Role role)
    : usage_(std::move(usage)), summary_(std::move(summary)), role_(role) {
  const auto words = split(usage_, " ");
  name_ = words.front();
  bool is_sound =
      !name_.empty() &&
      name_.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;

  for (const std::string_view word : words | std::views::drop(1)) {
    const Parameter before = parameters_.empty() ? Parameter() : parameters_.back();
    const Parameter& next = parameters_.emplace_back(parse_parameter(word));
    is_sound &=
        is_identifier(next.name) && !before.takes_rest && (next.is_optional || !before.is_optional);
  }
  if (!is_sound)
    throw Error("{} is not a usage like \"kick PLAYER [REASON...]\"", in_quotes(usage_));
}

Command Command::from_json(const Json& json) {
  return {json.at("usage"), json.at("summary"),
          parse_role(json.at("role").get<std::string>()).or_throw()};
}

Json Command::to_json() const {
  return {{"usage", usage_}, {"role", name_of(role_)}, {"summary", summary_}};
}

Command::Target Command::target() const {
  if (parameters_.empty() || parameters_[0].is_optional) return Target::None;
  const std::string& first = parameters_[0].name;
  if (first == "SCENE") return Target::Scene;
  return first == "PLAYER" || first == "OBJECT" ? Target::Object : Target::None;
}

Result<Arguments> Command::bind(std::string_view line) const {
  Arguments arguments;
  line = trim(line);
  for (const Parameter& parameter : parameters_) {
    if (line.empty() && parameter.is_optional) break;
    if (line.empty()) return failure("{} is missing; write {}", parameter.name, usage_);

    auto word = parameter.takes_rest ? rest_of(std::exchange(line, {})) : take_word(line);
    if (!word) return word.failure();
    arguments[parameter.name] = std::move(*word);
  }
  if (!line.empty()) return failure("{} is left over; write {}", in_quotes(line), usage_);
  return arguments;
}

}  // namespace throng::gm
