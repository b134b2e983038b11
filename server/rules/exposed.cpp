#include "throng/rules/exposed.hpp"

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"

namespace throng {

void Exposed::add(std::string name, size_t parameters, Function function) {
  if (functions_.contains(name)) throw Error("{} is exposed twice", name);
  functions_.emplace(std::move(name), std::pair(parameters, std::move(function)));
}

Exposed::Argument Exposed::call(std::string_view name, std::span<const Argument> arguments) const {
  const auto found = functions_.find(name);
  if (found == functions_.end()) {
    throw Error("no C++ rule exposes {}{}", in_quotes(name),
                did_you_mean(name, functions_, [](const auto& entry) { return entry.first; }));
  }

  const auto& [parameters, function] = found->second;
  if (arguments.size() != parameters) {
    throw Error("{} takes {} arguments, not {}", name, parameters, arguments.size());
  }
  return function(arguments);
}

}  // namespace throng
