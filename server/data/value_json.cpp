#include "throng/data/value_json.hpp"

#include "throng/core/text.hpp"

namespace throng {
namespace {

/// The double that prints as `number` does: 0.1, not 0.10000000149.
double as_written(float number) {
  return std::get<double>(*parse_value(fmt::format("{}", number), Type::Float));
}

bool nests_deeper(const Json& json, size_t levels) {
  if (!json.is_structured()) return false;
  return levels == 0 || std::any_of(json.begin(), json.end(), [&](const Json& inner) {
           return nests_deeper(inner, levels - 1);
         });
}

}  // namespace

Json value_to_json(const Value& value) {
  return std::visit(
      []<class T>(const T& held) -> Json {
        if constexpr (std::same_as<T, ObjectId>) {
          return to_string(held);
        } else if constexpr (Real<T> && !std::same_as<T, double>) {
          Json numbers = Json::array();
          for (const float number : components(held)) numbers.push_back(as_written(number));
          return numbers;
        } else {
          return held;
        }
      },
      value);
}

Value value_from_json(const Json& json) {
  if (json.is_string()) return json.get<std::string>();
  if (json.is_number_float()) return json.get<double>();
  if (json.is_number_integer()) return parse_value(json.dump(), Type::Int).or_throw();
  if (json.is_array() && (json.size() == 2 || json.size() == 3)) {
    const auto numbers = json.get<std::vector<float>>();
    if (numbers.size() == 2) return Vector2{numbers[0], numbers[1]};
    return Vector3{numbers[0], numbers[1], numbers[2]};
  }
  throw Error("{} is not a number, a string or a vector", in_quotes(json.dump()));
}

Json slots_to_json(const Layout& layout, const Slots& slots) {
  Json json = Json::object();
  for (const Field& field : layout.fields()) json[field.name] = value_to_json(slots.value(field));
  return json;
}

std::optional<uint32_t> row_number_in(const Json& row) {
  if (!row.contains(row_key)) return std::nullopt;
  const auto value = convert(value_from_json(row[row_key]), Type::Int);
  const int64_t number = value ? std::get<int64_t>(*value) : -1;
  if (number < 0 || number >= most_rows)
    throw Error("{} {} is not a row's number", row_key, row[row_key].dump());
  return number;
}

Json rows_to_json(const Object& object, const RecordType& record) {
  Json rows = Json::array();
  object.table(record).each([&](uint32_t number, const RowData& row) {
    rows.emplace_back(slots_to_json(record.columns, row.cells))[row_key] = number;
  });
  return rows;
}

Result<Json> parse_json(std::string_view text) {
  constexpr size_t deepest = 200;
  try {
    Json json = Json::parse(text);
    // The parser does not recurse, but copying and printing do.
    if (nests_deeper(json, deepest)) return failure("the JSON nests more than {} deep", deepest);
    return json;
  } catch (const Json::exception& error) {
    return Failure{error.what()};
  }
}

void check_keys(const Json& json, std::initializer_list<std::string_view> known) {
  if (!json.is_object()) throw Error("expected a JSON object, not {}", json.type_name());
  for (const auto& [key, value] : json.items()) {
    if (!std::ranges::contains(known, key)) throw Error("the key {} is unknown", in_quotes(key));
  }
}

}  // namespace throng
