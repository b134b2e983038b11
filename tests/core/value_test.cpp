#include <bit>
#include <random>

#include "throng/core/text.hpp"

#include "support/catch.hpp"

namespace throng::test {
namespace {

TEST_CASE("values are read as people write them") {
  CHECK(*parse_value(" 001 ", Type::Int) == Value(int64_t{1}));
  CHECK(*parse_value("+5", Type::Int) == Value(int64_t{5}));
  CHECK(*parse_value("2.5f", Type::Float) == Value(2.5));
  CHECK(*parse_value("1, 0 ,2.5", Type::Vector3) == Value(Vector3{1, 0, 2.5}));
  CHECK(*parse_value("1;2", Type::Vector2) == Value(Vector2{1, 2}));
  CHECK(*parse_value("7-9", Type::Object) == Value(ObjectId{7, 9}));
  CHECK(*parse_value("0", Type::Object) == Value(ObjectId{}));
  CHECK(*parse_value(" kept ", Type::String) == Value(" kept "));
}

TEST_CASE("an ambiguous or impossible value is refused, not guessed at") {
  CHECK_THAT(error_of(parse_value("1,000", Type::Int)), says("\"1,000\" is not a whole number"));
  CHECK_FALSE(parse_value("1.000", Type::Int));
  CHECK_FALSE(parse_value("9223372036854775808", Type::Int));
  CHECK_FALSE(parse_value("2,5", Type::Float));
  CHECK_FALSE(parse_value("nan", Type::Float));
  CHECK_FALSE(parse_value("1e999", Type::Float));
  CHECK_FALSE(parse_value("1,5;2", Type::Vector3));
  CHECK_FALSE(parse_value("1,2", Type::Vector3));
  CHECK_FALSE(parse_value("7", Type::Object));
}

TEST_CASE("numbers change type only when nothing is lost") {
  CHECK(*convert(int64_t{3}, Type::Float) == Value(3.0));
  CHECK(*convert(3.0, Type::Int) == Value(int64_t{3}));
  CHECK_FALSE(convert(3.5, Type::Int));
  CHECK_FALSE(convert((int64_t{1} << 53) + 1, Type::Float));
  CHECK_FALSE(convert(Vector2{1, 2}, Type::Int));
}

TEST_CASE("every value survives being written as text") {
  std::mt19937_64 random(GENERATE(1, 2));
  for (int i = 0; i < 2000; ++i) {
    const auto real = std::bit_cast<double>(random());
    const auto single = std::bit_cast<float>(static_cast<uint32_t>(random()));
    if (!std::isfinite(real) || !std::isfinite(single)) continue;

    for (const Value& value :
         {Value(static_cast<int64_t>(random())), Value(real), Value(ObjectId{random(), random()}),
          Value(Vector3{single, 0, -1})}) {
      REQUIRE(parse_value(to_string(value), type_of(value)).or_throw() == value);
    }
  }
}

TEST_CASE("text for a log cannot drive a terminal or forge a line") {
  CHECK(printable("a\nb\x1b[2J\xff é") == "a\\x0ab\\x1b[2J\\xff é");
}

}  // namespace
}  // namespace throng::test
