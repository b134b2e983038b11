#include "throng/replication/compact_encoder.hpp"

#include "throng/net/varint.hpp"

namespace throng::compact {
namespace {

static_assert(std::endian::native == std::endian::little, "floats are copied as they lie");

void append_signed(std::string& out, int64_t number) {
  append_varint(out, (static_cast<uint64_t>(number) << 1) ^ static_cast<uint64_t>(number >> 63));
}

// Each `write_value` says whether the receiver would see a difference from zero or from `steps`.

bool write_value(std::string& out, const Field& /*field*/, int64_t value, int64_t* /*steps*/) {
  append_signed(out, value);
  return value != 0;
}

bool write_value(std::string& out, const Field& /*field*/, const std::string& text,
                 int64_t* /*steps*/) {
  append_varint(out, text.size());
  out += text;
  return !text.empty();
}

void write_id(std::string& out, ObjectId id) {
  append_varint(out, id.high);
  append_varint(out, id.low);
}

bool write_value(std::string& out, const Field& /*field*/, ObjectId id, int64_t* /*steps*/) {
  write_id(out, id);
  return static_cast<bool>(id);
}

template <Real T>
bool write_value(std::string& out, const Field& field, T value, int64_t* steps) {
  if (field.precision == 0) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
    return value != T{};
  }

  bool moved = false;
  for (const double part : components(value)) {
    // A stored value may date from before the field had this Precision, and be out of its range.
    const int64_t now = std::llround(std::clamp(part / field.precision, -most_steps, most_steps));
    append_signed(out, now - *steps);
    moved |= std::exchange(*steps++, now) != now;
  }
  return moved;
}

void write_row(std::string& out, const RecordType& record, uint32_t number, const RowData* row,
               uint64_t columns) {
  const auto& fields = record.columns.fields();
  columns &= row ? ChangeSet::whole_row >> (64 - fields.size()) : 0;
  append_varint(out, number);
  append_varint(out, columns);

  for (; columns != 0; columns &= columns - 1) {
    const Field& column = fields[std::countr_zero(columns)];
    std::array<int64_t, 3> zero{};
    row->cells.visit(column,
                     [&](const auto& cell) { write_value(out, column, cell, zero.data()); });
  }
}

/// Writes a run of members, each led by its number and a bit that says whether another follows.
class MemberWriter {
 public:
  MemberWriter(std::string& out, const Object& object, const WireClass& wire, Baseline& baseline)
      : out_(out), object_(object), wire_(wire), baseline_(baseline) {}

  bool wrote_any() const { return last_ != none; }

  /// Unless `always`, a value that shows no difference is taken back out.
  void write_property(uint32_t member, const Field& field, bool always) {
    const size_t start = begin(member);
    int64_t* steps = baseline_.data() + wire_.baseline_at[member];
    const bool differs = object_.slots().visit(
        field, [&](const auto& value) { return write_value(out_, field, value, steps); });
    if (differs || always) {
      keep(start);
    } else {
      out_.resize(start);
    }
  }

  void begin_record(uint32_t member, size_t rows) {
    keep(begin(member));
    append_varint(out_, rows);
  }

 private:
  static constexpr size_t none = -1;

  size_t begin(uint32_t member) {
    const size_t start = out_.size();
    append_varint(out_, uint64_t{wire_.numbers[member]} << 1);
    return start;
  }

  void keep(size_t start) {
    if (wrote_any()) out_[last_] |= more_members_bit;
    last_ = start;
  }

  std::string& out_;
  const Object& object_;
  const WireClass& wire_;
  Baseline& baseline_;
  size_t last_ = none;
};

}  // namespace

void write_entry(std::string& out, const Object& object, const WireClass& wire,
                 const BitSet& members, Baseline& baseline) {
  const Class& type = object.type();
  const size_t head = out.size();
  append_varint(out, (uint64_t{type.index()} << 2) | (object.parent() ? has_parent_bit : 0));
  write_id(out, object.id());
  if (object.parent()) write_id(out, object.parent()->id());

  baseline.assign(wire.baseline_size, 0);
  MemberWriter writer(out, object, wire, baseline);
  members.each([&](uint32_t member) {
    if (const Field* field = type.property_at(member)) {
      return writer.write_property(member, *field, false);
    }
    const RecordType& record = type.record_at(member);
    const Table& table = object.table(record);
    if (table.size == 0) return;

    writer.begin_record(member, table.size);
    table.each([&](uint32_t number, const RowData& row) {
      write_row(out, record, number, &row, ChangeSet::whole_row);
    });
  });
  if (writer.wrote_any()) out[head] |= has_members_bit;
}

void write_changes(std::string& out, const Object& object, const WireClass& wire,
                   const ChangeSet& changes, const BitSet& members, Baseline& baseline) {
  const Class& type = object.type();
  MemberWriter writer(out, object, wire, baseline);
  changes.members().each_in(members, [&](uint32_t member) {
    if (const Field* field = type.property_at(member)) {
      const bool always = field->precision == 0 || has(field->flags, Flags::Force);
      return writer.write_property(member, *field, always);
    }
    const RecordType& record = type.record_at(member);
    const Table& table = object.table(record);
    const auto rows = changes.rows_of(member);

    writer.begin_record(member, std::ranges::distance(rows));
    for (const auto& [key, columns] : rows) {
      write_row(out, record, key.row, table.find(key.row), columns);
    }
  });
}

}  // namespace throng::compact
