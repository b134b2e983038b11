#include "throng/rules/gm_commands.hpp"

namespace throng {

const std::string& GmCall::text(std::string_view parameter) const {
  const auto found = arguments.find(parameter);
  if (found == arguments.end()) throw Refusal("{} is missing", parameter);
  return found->second;
}

Value GmCall::value(std::string_view parameter, Type type) const {
  const auto parsed = parse_value(text(parameter), type);
  if (!parsed) throw Refusal("{}: {}", parameter, parsed.error());
  return *parsed;
}

void GmCommands::add(std::string usage, std::string summary, gm::Role role, Handler handler) {
  gm::Command command(std::move(usage), std::move(summary), role);
  const std::string name = command.name();
  if (!entries_.emplace(name, Entry{std::move(command), std::move(handler)}).second) {
    throw Error("there are two GM commands called {}", name);
  }
}

}  // namespace throng
