#include "throng/replication/encoder.hpp"

#include "throng/replication/named_encoder.hpp"

namespace throng {

void Encoder::write_entry(std::string& out, wire::Encoding encoding, const Object& object,
                          const BitSet& members, compact::Baseline& baseline) {
  if (encoding == wire::COMPACT) {
    return compact::write_entry(out, object, wire_class(object), members, baseline);
  }
  named::add_entry(named_, object, members);
  flush_named(out);
}

void Encoder::write_changes(std::string& out, wire::Encoding encoding, const Object& object,
                            const ChangeSet& changes, const BitSet& members,
                            compact::Baseline& baseline) {
  if (encoding == wire::COMPACT) {
    return compact::write_changes(out, object, wire_class(object), changes, members, baseline);
  }
  named::add_changes(named_, object, changes, members);
  flush_named(out);
}

void Encoder::write_departure(std::string& out, ObjectId id) {
  named::add_departure(named_, id);
  flush_named(out);
}

void Encoder::flush_named(std::string& out) {
  named_.AppendToString(&out);
  named_.Clear();
}

}  // namespace throng
