#pragma once

#include <string_view>

#include "throng/core/objects.hpp"
#include "throng/replication/compact_encoder.hpp"

namespace throng::compact {

/// Reads compact bytes into a client's objects. It throws an Error at anything malformed, and
/// never reads past the end.
class Decoder {
 public:
  Decoder(std::string_view bytes, Objects& objects, const std::vector<WireClass>& classes)
      : bytes_(bytes), objects_(objects), classes_(classes) {}

  bool at_end() const { return bytes_.empty(); }
  uint64_t read_number();

  /// Creates the object, without calling observers.
  Object& read_entry(Baseline& baseline);

  /// Sets the members that changed, calling observers.
  void read_changes(Object& object, Baseline& baseline) { read_members(object, baseline, true); }

 private:
  void read_members(Object& object, Baseline& baseline, bool observed);
  void read_rows(const Record& record, bool observed);
  Value read_value(const Field& field, int64_t* steps);
  int64_t read_signed();
  ObjectId read_id();
  std::string_view read_bytes(uint64_t size);

  std::string_view bytes_;
  Objects& objects_;
  const std::vector<WireClass>& classes_;
};

}  // namespace throng::compact
