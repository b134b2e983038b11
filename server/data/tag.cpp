#include "throng/data/tag.hpp"

#include <algorithm>

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"

namespace throng {

bool Tag::is(std::string_view name) const {
  return equal_ignoring_case(name_, name);
}

std::vector<Attribute>::iterator Tag::find(std::string_view attribute) {
  const auto exact = std::ranges::find(attributes_, attribute, &Attribute::name);
  if (exact != attributes_.end()) return exact;
  return std::ranges::find_if(attributes_, [&](const Attribute& candidate) {
    return equal_ignoring_case(candidate.name, attribute);
  });
}

std::string Tag::place_of(std::string_view attribute) {
  const auto found = find(attribute);
  return found == attributes_.end() || found->place.empty() ? place_ : found->place;
}

std::optional<std::string> Tag::take(std::string_view attribute) {
  const auto found = find(attribute);
  if (found == attributes_.end()) {
    absent_.push_back(attribute);
    return std::nullopt;
  }

  std::string text = std::move(found->text);
  attributes_.erase(found);
  return text;
}

std::string Tag::take_word(std::string_view attribute) {
  return std::string(trim(take(attribute).value_or("")));
}

std::string Tag::take_required(std::string_view attribute) {
  const std::string place = place_of(attribute);
  std::string word = take_word(attribute);
  if (word.empty()) problems_->error(place, "<{}> needs the attribute {}", name_, attribute);
  return word;
}

std::optional<Value> Tag::take_value(std::string_view attribute, Type type) {
  const std::string place = place_of(attribute);
  const std::string word = take_word(attribute);
  if (word.empty()) return std::nullopt;

  auto value = parse_value(word, type);
  if (value) return std::move(*value);
  problems_->error(place, "{} {}", attribute, value.error());
  return std::nullopt;
}

bool Tag::take_flag(std::string_view attribute) {
  const std::string place = place_of(attribute);
  const std::string word = take_word(attribute);
  if (word == "1" || equal_ignoring_case(word, "true")) return true;
  if (!word.empty() && word != "0" && !equal_ignoring_case(word, "false")) {
    problems_->error(place, "{} is {}; use 1 or 0", attribute, in_quotes(word));
  }
  return false;
}

std::vector<std::string> Tag::take_list(std::string_view attribute) {
  const std::string list = take_word(attribute);
  std::vector<std::string> names;
  for (const std::string_view name : split(list, ",; ")) {
    if (!name.empty()) names.emplace_back(name);
  }
  return names;
}

void Tag::refuse_other_attributes() {
  for (const Attribute& other : take_rest()) {
    problems_->error(other.place.empty() ? place_ : other.place, "<{}> has no attribute {}{}",
                     name_, other.name, did_you_mean(other.name, absent_));
  }
}

void Tag::refuse_children() {
  for (const Tag& child : children_) child.refuse(fmt::format("nothing inside <{}>", name_));
}

void Tag::refuse(std::string_view expected) const {
  problems_->error(place_, "<{}> does not belong here; expected {}", name_, expected);
}

}  // namespace throng
