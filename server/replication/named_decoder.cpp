#include "throng/replication/named_decoder.hpp"

#include "throng/net/messages.hpp"
#include "throng/replication/named_lists.hpp"

namespace throng::named {
namespace {

template <class Message>
Value value_of(const Message& message) {
  if constexpr (requires { message.exact(); }) {
    return message.has_exact() ? message.exact() : double{message.data()};
  } else if constexpr (requires { from_wire(message.data()); }) {
    return from_wire(message.data());
  } else {
    return message.data();
  }
}

/// Calls `visit` with each message of each list.
template <class Lists, class Visitor>
void each(const Lists& lists, Visitor visit) {
  std::apply([&](const auto&... list) { (std::ranges::for_each(list, visit), ...); }, lists);
}

RowEdit whole_row(const wire::RecordAddRowStruct& row) {
  RowEdit edit{RowEdit::Kind::Put, static_cast<uint64_t>(row.row())};
  each(value_lists(row),
       [&](const auto& cell) { edit.cells.emplace_back(cell.col(), value_of(cell)); });
  return edit;
}

}  // namespace

std::vector<Edit> entry_edits(const wire::Changes& changes) {
  std::vector<Edit> edits;
  for (const auto& object : changes.entered_properties().multi_player_property()) {
    each(value_lists(object), [&](const auto& property) {
      edits.push_back(
          {from_wire(object.player_id()), property.property_name(), value_of(property)});
    });
  }
  for (const auto& object : changes.entered_records().multi_player_record()) {
    for (const auto& record : object.record_list()) {
      for (const auto& row : record.row_struct()) {
        edits.push_back({from_wire(object.player_id()), record.record_name(), whole_row(row)});
      }
    }
  }
  return edits;
}

std::vector<Edit> change_edits(const wire::Changes& changes) {
  std::vector<Edit> edits;
  const auto add_row_edit = [&](const auto& group, RowEdit edit) {
    edits.push_back({from_wire(group.player_id()), group.record_name(), std::move(edit)});
  };

  each(property_lists(changes), [&](const auto& group) {
    for (const auto& property : group.property_list()) {
      edits.push_back({from_wire(group.player_id()), property.property_name(), value_of(property)});
    }
  });
  for (const auto& group : changes.removed_rows()) {
    for (const int32_t row : group.remove_row()) {
      add_row_edit(group, {RowEdit::Kind::Remove, static_cast<uint64_t>(row)});
    }
  }
  for (const auto& group : changes.added_rows()) {
    for (const auto& row : group.row_data()) add_row_edit(group, whole_row(row));
  }
  each(cell_lists(changes), [&](const auto& group) {
    for (const auto& cell : group.property_list()) {
      RowEdit edit{RowEdit::Kind::Update, static_cast<uint64_t>(cell.row())};
      edit.cells.emplace_back(cell.col(), value_of(cell));
      add_row_edit(group, std::move(edit));
    }
  });
  return edits;
}

void apply(const Edit& edit, Object& object, Reason reason) {
  if (const auto* value = std::get_if<Value>(&edit.change)) {
    object.set(edit.member, *value, reason);
  } else {
    apply(std::get<RowEdit>(edit.change), object.record(edit.member), reason);
  }
}

}  // namespace throng::named
