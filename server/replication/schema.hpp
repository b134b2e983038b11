#pragma once

#include <memory>
#include <vector>

#include "throng/core/registry.hpp"

#include "client.pb.h"

namespace throng {

/// How one class goes on the wire: who gets which members, and what they are numbered there.
struct WireClass {
  explicit WireClass(const Class& type);

  bool is_public;          ///< Objects with no Public member are not shown to others at all.
  BitSet for_others;       ///< Public.
  BitSet for_owner;        ///< Public or Private.
  BitSet for_owner_now;    ///< Of those, the ones that need not wait for a commit...
  BitSet for_owner_saved;  ///< ...and the ones that must.

  std::vector<uint32_t> numbers;      ///< By member: its number in the Schema.
  std::vector<uint32_t> baseline_at;  ///< By member: where its steps start in a Baseline.
  uint32_t baseline_size = 0;
};

/// By Class::index.
std::vector<WireClass> wire_classes(const Registry& registry);

/// What clients may know of the classes.
wire::Schema describe(const Registry& registry);

/// A client's registry: the classes of a Schema. Throws an Error if they make no sense.
std::unique_ptr<const Registry> registry_from(const wire::Schema& schema);

}  // namespace throng
