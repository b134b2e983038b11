#pragma once

#include <nlohmann/json.hpp>

#include "throng/core/object.hpp"

namespace throng {

using Json = nlohmann::json;

/// Numbers and text are themselves, an id is the string "high-low", and a vector is an array.
Json value_to_json(const Value& value);

/// The nearest Value; `convert` then gives it a field's type. Throws if there is none.
Value value_from_json(const Json& json);

/// A JSON object with one entry for each field.
Json slots_to_json(const Layout& layout, const Slots& slots);

inline constexpr const char* row_key = "@row";

/// The number under `row_key`, if there is one. Throws if it cannot be a row's.
std::optional<uint32_t> row_number_in(const Json& row);

/// An array of such objects, each with its number under `row_key`.
Json rows_to_json(const Object& object, const RecordType& record);

/// A JSON document, nested at most 200 deep. A failure says where the syntax is wrong.
Result<Json> parse_json(std::string_view text);

/// Throws an Error unless `json` is an object with no keys other than `known`.
void check_keys(const Json& json, std::initializer_list<std::string_view> known);

}  // namespace throng
