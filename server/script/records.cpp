// Records and their rows, as scripts see them.

#include "throng/core/spelling.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

Record record_in(const RecordBox& box) {
  return {*box.owner, *box.type};
}

Record record_at(lua_State* lua) {
  return record_in(check_box<RecordBox>(lua, 1));
}

Row row_at(lua_State* lua) {
  const RowBox& box = check_box<RowBox>(lua, 1);
  return record_in(box.record)[box.number];
}

uint32_t row_number_at(lua_State* lua, int index) {
  const lua_Integer number = luaL_checkinteger(lua, index);
  if (number < 0 || number >= most_rows) throw Error("{} is not the number of a row", number);
  return number;
}

const Field& column_named(const RecordType& record, std::string_view name) {
  if (const Field* column = record.columns.find(name)) return *column;
  throw Error("{} has no column {}{}", record.name, in_quotes(name),
              did_you_mean(name, record.columns.fields(), &Field::name));
}

const Field& column_of_row(lua_State* lua) {
  return column_named(*check_box<RowBox>(lua, 1).record.type, text_at(lua, 2));
}

/// Of the record that is the first argument.
int return_row(lua_State* lua, uint32_t number) {
  push_box(lua, RowBox{{}, check_box<RecordBox>(lua, 1), number});
  return 1;
}

int index_record(lua_State* lua) {
  if (lua_type(lua, 2) == LUA_TNUMBER) {
    const uint32_t number = row_number_at(lua, 2);
    return record_at(lua).contains(number) ? return_row(lua, number) : 0;
  }
  const std::string_view name = text_at(lua, 2);
  if (push_method(lua)) return 1;
  throw Error("a record has no method {}; its columns belong to its rows", in_quotes(name));
}

int record_size(lua_State* lua) {
  lua_pushinteger(lua, record_at(lua).size());
  return 1;
}

int next_row(lua_State* lua) {
  const Record record = record_at(lua);
  const Table& table = check_box<RecordBox>(lua, 1).owner->table(record.type());
  for (uint32_t number = lua_isnil(lua, 2) ? 0 : row_number_at(lua, 2) + 1;
       number < table.rows.size(); ++number) {
    if (!record.contains(number)) continue;
    lua_pushinteger(lua, number);
    return 1 + return_row(lua, number);
  }
  return 0;
}

int each_row(lua_State* lua) {
  lua_pushcfunction(lua, guarded<next_row>);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

std::vector<Cell> cells_at(lua_State* lua, int index, const RecordType& record) {
  std::vector<Cell> cells;
  if (lua_isnoneornil(lua, index)) return cells;

  luaL_checktype(lua, index, LUA_TTABLE);
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING) throw Error("a row's cells go by the columns' names");
    const Field& column = column_named(record, text_at(lua, -2));
    cells.emplace_back(column.name, value_at(lua, -1, column));
  }
  return cells;
}

int add_row(lua_State* lua) {
  const Record record = record_at(lua);
  return return_row(
      lua, record.add(cells_at(lua, 2, record.type()), luaL_optstring(lua, 3, "")).number());
}

int add_row_at(lua_State* lua) {
  const Record record = record_at(lua);
  const uint32_t number = row_number_at(lua, 2);
  record.add_at(number, cells_at(lua, 3, record.type()), luaL_optstring(lua, 4, ""));
  return return_row(lua, number);
}

int find_row(lua_State* lua) {
  const Record record = record_at(lua);
  const Field& column = column_named(record.type(), text_at(lua, 2));
  const auto wanted = convert(value_at(lua, 3, column), column.type);
  for (const Row row : record) {
    if (wanted && row.cells().value(column) == *wanted) return return_row(lua, row.number());
  }
  lua_pushnil(lua);
  return 1;
}

int swap_rows(lua_State* lua) {
  record_at(lua).swap(row_number_at(lua, 2), row_number_at(lua, 3), luaL_optstring(lua, 4, ""));
  return 0;
}

int clear_record(lua_State* lua) {
  record_at(lua).clear(luaL_optstring(lua, 2, ""));
  return 0;
}

int record_capacity(lua_State* lua) {
  lua_pushinteger(lua, record_at(lua).capacity());
  return 1;
}

int record_is_full(lua_State* lua) {
  lua_pushboolean(lua, record_at(lua).full());
  return 1;
}

int index_row(lua_State* lua) {
  const std::string_view name = text_at(lua, 2);
  const bool is_column = check_box<RowBox>(lua, 1).record.type->columns.find(name) != nullptr;
  if (!is_column && push_method(lua)) return 1;
  push_value(lua, row_at(lua).cells().value(column_of_row(lua)));
  return 1;
}

/// Both `row.Count = 1` and `row:set("Count", 1, reason)`.
int set_cell(lua_State* lua) {
  const Field& column = column_of_row(lua);
  row_at(lua).set(column, value_at(lua, 3, column), luaL_optstring(lua, 4, ""));
  return 0;
}

int follow_cell(lua_State* lua) {
  const Field& column = column_of_row(lua);
  if (column.type != Type::String) throw Error("{} is not a Ref", column.name);
  push_element(lua, follow_ref(row_at(lua).cells(), column));
  return 1;
}

int remove_row(lua_State* lua) {
  row_at(lua).remove(luaL_optstring(lua, 2, ""));
  return 0;
}

int number_of_row(lua_State* lua) {
  lua_pushinteger(lua, check_box<RowBox>(lua, 1).number);
  return 1;
}

void push_cells(lua_State* lua, const Layout& columns, const Slots& cells) {
  lua_createtable(lua, 0, static_cast<int>(columns.fields().size()));
  for (const Field& column : columns.fields()) {
    push_value(lua, cells.value(column));
    lua_setfield(lua, -2, column.name.c_str());
  }
}

}  // namespace

void open_records(lua_State* lua) {
  define_kind(lua, Kind::Record,
              std::to_array<luaL_Reg>({{"__index", guarded<index_record>},
                                       {"__len", guarded<record_size>},
                                       {"__pairs", each_row}}),
              std::to_array<luaL_Reg>({{"add", guarded<add_row>},
                                       {"add_at", guarded<add_row_at>},
                                       {"find", guarded<find_row>},
                                       {"swap", guarded<swap_rows>},
                                       {"clear", guarded<clear_record>},
                                       {"capacity", guarded<record_capacity>},
                                       {"full", guarded<record_is_full>}}));
  define_kind(
      lua, Kind::Row,
      std::to_array<luaL_Reg>({{"__index", guarded<index_row>}, {"__newindex", guarded<set_cell>}}),
      std::to_array<luaL_Reg>({{"set", guarded<set_cell>},
                               {"ref", guarded<follow_cell>},
                               {"remove", guarded<remove_row>},
                               {"number", guarded<number_of_row>}}));
}

void push_change(lua_State* lua, const RecordChange& change) {
  constexpr std::array kinds{"added", "changed", "removed", "swapped"};
  const auto put = [&](const char* key, const Value& value) {
    push_value(lua, value);
    lua_setfield(lua, -2, key);
  };

  lua_newtable(lua);
  put("kind", kinds[static_cast<size_t>(change.kind)]);
  put("row", int64_t{change.row});
  put("reason", std::string(change.reason));
  if (change.column) put("column", change.column->name);
  if (change.kind == RecordChange::Kind::Swapped) put("other_row", int64_t{change.other_row});
  push_cells(lua, change.record.columns, change.cells_before);
  lua_setfield(lua, -2, "before");
  push_cells(lua, change.record.columns, change.cells_now);
  lua_setfield(lua, -2, "now");
}

}  // namespace throng::script
