#pragma once

#include "throng/replication/compact_encoder.hpp"
#include "throng/replication/schema.hpp"

namespace throng {

/// Appends an object's news in whichever encoding is asked for.
class Encoder {
 public:
  explicit Encoder(const Registry& registry) : classes_(wire_classes(registry)) {}

  const WireClass& wire_class(const Object& object) const {
    return classes_[object.type().index()];
  }

  void write_entry(std::string& out, wire::Encoding encoding, const Object& object,
                   const BitSet& members, compact::Baseline& baseline);
  void write_changes(std::string& out, wire::Encoding encoding, const Object& object,
                     const ChangeSet& changes, const BitSet& members, compact::Baseline& baseline);

  /// For the named encoding; the compact one says only which position left.
  void write_departure(std::string& out, ObjectId id);

 private:
  void flush_named(std::string& out);

  std::vector<WireClass> classes_;
  wire::Changes named_;
};

}  // namespace throng
