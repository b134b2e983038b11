// Console lines, and the values that their arguments are read as.

#include "throng/core/text.hpp"
#include "throng/core/value.hpp"
#include "throng/gm/command.hpp"
#include "throng/gm/line.hpp"

#include "fuzz.hpp"

void fuzz(std::string_view bytes) {
  using namespace throng;
  static const gm::Command command("ban PLAYER [DURATION] [REASON...]", "", gm::Role::Viewer);
  const auto arguments = command.bind(bytes);
  if (!arguments) return;

  for (const auto& [name, text] : *arguments) {
    std::ignore = gm::parse_duration(text);
    for (const Type type : {Type::Int, Type::Float, Type::Object, Type::Vector3}) {
      const auto value = parse_value(text, type);
      ensure(!value || parse_value(to_string(*value), type), "a value reads back");
    }

    if (text.empty() || printable(text) != text) continue;
    const std::string word = gm::as_word(text) + " next";
    std::string_view rest = word;
    ensure(gm::take_word(rest).or_throw() == text && rest == "next", "a completion reads back");
  }
}
