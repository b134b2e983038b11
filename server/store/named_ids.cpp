#include "throng/store/named_ids.hpp"

#include <fmt/core.h>

#include "throng/runtime/crypto.hpp"

namespace throng::named_ids {
namespace {

constexpr int kind_shift = 62;
constexpr uint64_t object_kind = 2;
constexpr uint64_t scene_kind = 3;

uint64_t big_endian(std::string_view bytes) {
  uint64_t number = 0;
  for (const char byte : bytes) number = (number << 8) | static_cast<uint8_t>(byte);
  return number;
}

ObjectId derive(uint64_t kind, std::string_view text) {
  const std::string hash = crypto::sign("throng named id", text);
  return {(kind << kind_shift) | (big_endian(hash.substr(0, 8)) >> 2),
          big_endian(hash.substr(8, 8))};
}

}  // namespace

ObjectId of_object(std::string_view class_name, std::string_view key) {
  return derive(object_kind, fmt::format("{}:{}", class_name, key));
}

ObjectId of_scene(std::string_view scene) {
  return derive(scene_kind, scene);
}

bool is_object(ObjectId id) {
  return id.high >> kind_shift == object_kind;
}

}  // namespace throng::named_ids
