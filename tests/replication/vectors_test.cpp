#include <absl/strings/escaping.h>

#include "throng/data/files.hpp"
#include "throng/data/value_json.hpp"
#include "throng/net/frames.hpp"
#include "throng/replication/mirror.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

/// Unordered, unlike Json.
using Plain = nlohmann::json;

/// Frames that the TypeScript client is tested on too.
struct Vectors {
  Vectors() { REQUIRE(apply(all["schema"])); }

  bool apply(const std::string& hex) {
    wire::ServerMessage message;
    return parse(message, absl::HexStringToBytes(hex)) && mirror.apply(message);
  }

  static Plain without_zeroes(const Layout& layout, const Slots& slots) {
    Plain values = Plain::object();
    for (const Field& field : layout.fields()) {
      const Value value = slots.value(field);
      if (value == layout.defaults().value(field)) continue;
      values[field.name] = field.type == Type::Int ? Plain(to_string(value))
                                                   : Plain::parse(value_to_json(value).dump());
    }
    return values;
  }

  Plain world() const {
    Plain objects = Plain::object();
    for (const Object* object : mirror.objects()) {
      Plain& each = objects[to_string(object->id())];
      each = without_zeroes(object->type().properties(), object->slots());
      each["class"] = object->type().name();
      if (object->parent()) each["parent"] = to_string(object->parent()->id());
      for (const RecordType& record : object->type().records()) {
        object->table(record).each([&](uint32_t number, const RowData& row) {
          each[record.name][std::to_string(number)] = without_zeroes(record.columns, row.cells);
        });
      }
    }
    return objects;
  }

  Plain all =
      Plain::parse(read_text_file(source_folder() / "tests/replication/vectors.json").or_throw());
  Mirror mirror;
};

TEST_CASE_METHOD(Vectors, "each shared frame leads to its world") {
  for (const Plain& step : all["steps"]) {
    INFO(step["about"]);
    REQUIRE(apply(step["frame"]));
    CHECK(world() == step["world"]);
  }
}

TEST_CASE_METHOD(Vectors, "each shared bad frame is refused") {
  for (const auto& bad : all["bad"].items()) {
    INFO(bad.key());
    REQUIRE((apply(all["schema"]) && apply(all["steps"][0]["frame"])));
    CHECK(!apply(bad.value()));
  }
}

}  // namespace
}  // namespace throng::test
