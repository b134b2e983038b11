#include "throng/replication/compact_decoder.hpp"

#include "throng/net/varint.hpp"
#include "throng/replication/edits.hpp"

namespace throng::compact {

uint64_t Decoder::read_number() {
  const auto number = take_varint(bytes_);
  if (!number) throw Error("a number is cut short");
  return *number;
}

int64_t Decoder::read_signed() {
  const uint64_t number = read_number();
  return static_cast<int64_t>((number >> 1) ^ -(number & 1));
}

ObjectId Decoder::read_id() {
  const uint64_t high = read_number();
  return {high, read_number()};
}

std::string_view Decoder::read_bytes(uint64_t size) {
  if (size > bytes_.size()) throw Error("a value is cut short");
  const std::string_view taken = bytes_.substr(0, size);
  bytes_.remove_prefix(size);
  return taken;
}

Value Decoder::read_value(const Field& field, int64_t* steps) {
  return with_type(field.type, [&]<class T>() -> Value {
    if constexpr (std::same_as<T, int64_t>) {
      return read_signed();
    } else if constexpr (std::same_as<T, std::string>) {
      return std::string(read_bytes(read_number()));
    } else if constexpr (std::same_as<T, ObjectId>) {
      return read_id();
    } else {
      Components<T> parts{};
      if (field.precision == 0) {
        read_bytes(sizeof parts).copy(reinterpret_cast<char*>(parts.data()), sizeof parts);
        return std::bit_cast<T>(parts);
      }
      for (auto& part : parts) {
        if (__builtin_add_overflow(*steps, read_signed(), steps)) throw Error("a step overflows");
        part = static_cast<double>(*steps++) * field.precision;
      }
      return std::bit_cast<T>(parts);
    }
  });
}

Object& Decoder::read_entry(Baseline& baseline) {
  const uint64_t head = read_number();
  const uint64_t index = head >> 2;
  if (index >= classes_.size()) throw Error("there is no class number {}", index);

  const ObjectId id = read_id();
  const ObjectId parent = (head & has_parent_bit) != 0 ? read_id() : ObjectId{};
  Object& object = create_copy(objects_, *objects_.registry().classes()[index], id, parent);

  baseline.assign(classes_[index].baseline_size, 0);
  if ((head & has_members_bit) != 0) read_members(object, baseline, false);
  return object;
}

void Decoder::read_members(Object& object, Baseline& baseline, bool observed) {
  const Class& type = object.type();
  for (uint64_t head = more_members_bit; (head & more_members_bit) != 0;) {
    head = read_number();
    const uint64_t member = head >> 1;
    if (member >= type.member_count()) throw Error("{} has no member {}", type.name(), member);

    const Field* field = type.property_at(member);
    if (!field) {
      read_rows({object, type.record_at(member)}, observed);
      continue;
    }
    Value value = read_value(*field, baseline.data() + classes_[type.index()].baseline_at[member]);
    if (observed) {
      object.set(*field, std::move(value));
    } else {
      object.restore(*field, value);
    }
  }
}

void Decoder::read_rows(const Record& record, bool observed) {
  const auto& columns = record.type().columns.fields();
  for (uint64_t rows = read_number(); rows > 0; --rows) {
    RowEdit edit{.row = read_number()};
    for (uint64_t mask = read_number(); mask != 0; mask &= mask - 1) {
      const size_t column = std::countr_zero(mask);
      if (column >= columns.size()) throw Error("{} has no column {}", record.type().name, column);
      std::array<int64_t, 3> zero{};
      edit.cells.emplace_back(column, read_value(columns[column], zero.data()));
    }

    if (edit.cells.empty()) edit.kind = RowEdit::Kind::Remove;
    if (observed) {
      apply(edit, record);
    } else {
      restore(edit, record);
    }
  }
}

}  // namespace throng::compact
