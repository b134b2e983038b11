#include "throng/script/messages.hpp"

#include <google/protobuf/compiler/importer.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

namespace pb = google::protobuf;
using Descriptor = pb::FieldDescriptor;
using Reflection = pb::Reflection;

constexpr int deepest_message = 100;
constexpr int slots_for_a_level = 8;

void push_message(lua_State* lua, const pb::Message& message);

/// `item` is -1 for a field that is not repeated.
void push_field(lua_State* lua, const pb::Message& message, const Descriptor* field, int item) {
  const auto get = [&](auto one, auto repeated) -> decltype(auto) {
    const Reflection& access = *message.GetReflection();
    return item < 0 ? (access.*one)(message, field) : (access.*repeated)(message, field, item);
  };
  switch (field->cpp_type()) {
    case Descriptor::CPPTYPE_INT32:
      return lua_pushinteger(lua, get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32));
    case Descriptor::CPPTYPE_INT64:
      return lua_pushinteger(lua, get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64));
    case Descriptor::CPPTYPE_UINT32:
      return lua_pushinteger(lua, get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32));
    case Descriptor::CPPTYPE_UINT64: {
      const uint64_t number = get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64);
      if (number > LUA_MAXINTEGER) throw Refusal("{} is too large", field->name());
      return lua_pushinteger(lua, static_cast<lua_Integer>(number));
    }
    case Descriptor::CPPTYPE_DOUBLE:
      return lua_pushnumber(lua, get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble));
    case Descriptor::CPPTYPE_FLOAT:
      return lua_pushnumber(lua, get(&Reflection::GetFloat, &Reflection::GetRepeatedFloat));
    case Descriptor::CPPTYPE_BOOL:
      return lua_pushboolean(lua, get(&Reflection::GetBool, &Reflection::GetRepeatedBool));
    case Descriptor::CPPTYPE_STRING:
      return push_text(lua, get(&Reflection::GetString, &Reflection::GetRepeatedString));
    case Descriptor::CPPTYPE_ENUM: {
      const int number = get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue);
      const auto* value = field->enum_type()->FindValueByNumber(number);
      if (!value) throw Refusal("{} is not a known {}", number, field->enum_type()->name());
      return push_text(lua, value->name());
    }
    case Descriptor::CPPTYPE_MESSAGE: break;
  }
  const Reflection& access = *message.GetReflection();
  push_message(lua, item < 0 ? access.GetMessage(message, field)
                             : access.GetRepeatedMessage(message, field, item));
}

void push_repeated(lua_State* lua, const pb::Message& message, const Descriptor* field) {
  const Reflection& access = *message.GetReflection();
  lua_newtable(lua);
  for (int item = 0; item < access.FieldSize(message, field); ++item) {
    if (field->is_map()) {
      const pb::Message& entry = access.GetRepeatedMessage(message, field, item);
      push_field(lua, entry, field->message_type()->map_key(), -1);
      push_field(lua, entry, field->message_type()->map_value(), -1);
    } else {
      lua_pushinteger(lua, item + 1);
      push_field(lua, message, field, item);
    }
    lua_rawset(lua, -3);
  }
}

void push_message(lua_State* lua, const pb::Message& message) {
  luaL_checkstack(lua, slots_for_a_level, nullptr);
  const pb::Descriptor& type = *message.GetDescriptor();
  lua_createtable(lua, 0, type.field_count());
  for (int i = 0; i < type.field_count(); ++i) {
    const Descriptor* field = type.field(i);
    if (field->has_presence() && !message.GetReflection()->HasField(message, field)) continue;
    field->is_repeated() ? push_repeated(lua, message, field) : push_field(lua, message, field, -1);
    lua_setfield(lua, -2, field->name().c_str());
  }
}

/// Fills messages from tables. Each function takes the value that is on top.
struct TableReader {
  void read_message(pb::Message& message, int depth) const {
    const pb::Descriptor& type = *message.GetDescriptor();
    if (!lua_istable(lua, -1)) throw Error("a {} is made from a table", type.full_name());
    if (depth > deepest_message) throw Error("a message nests at most {} deep", deepest_message);
    luaL_checkstack(lua, slots_for_a_level, nullptr);

    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
      const std::string name(lua_type(lua, -2) == LUA_TSTRING ? text_at(lua, -2)
                                                              : "without a name");
      const Descriptor* field = type.FindFieldByName(name);
      if (!field) {
        std::vector<std::string> names(type.field_count());
        for (int i = 0; i < type.field_count(); ++i) names[i] = type.field(i)->name();
        throw Error("{} has no field {}{}", type.full_name(), name, did_you_mean(name, names));
      }
      field->is_repeated() ? read_repeated(message, field, depth)
                           : read_field(message, field, depth);
    }
  }

  void read_repeated(pb::Message& message, const Descriptor* field, int depth) const {
    if (!lua_istable(lua, -1)) throw mismatch(field);
    if (!field->is_map()) {
      // By the count of its keys, so that a hole, or a key that is no position, is noticed.
      lua_Integer count = 0;
      for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) ++count;
      for (lua_Integer item = 1; item <= count; ++item, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, -1, item) == LUA_TNIL) {
          throw Error("{} is a list, whose keys are 1, 2, 3 and so on", field->full_name());
        }
        read_field(message, field, depth);
      }
      return;
    }
    for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
      pb::Message& entry = *message.GetReflection()->AddMessage(&message, field);
      read_field(entry, field->message_type()->map_value(), depth);
      lua_pop(lua, 1);
      read_field(entry, field->message_type()->map_key(), depth);
    }
  }

  void read_field(pb::Message& message, const Descriptor* field, int depth) const {
    const Reflection& access = *message.GetReflection();
    const auto put = [&](auto one, auto repeated, auto value) {
      (access.*(field->is_repeated() ? repeated : one))(&message, field, std::move(value));
    };
    switch (field->cpp_type()) {
      case Descriptor::CPPTYPE_INT32:
        return put(&Reflection::SetInt32, &Reflection::AddInt32, whole<int32_t>(field));
      case Descriptor::CPPTYPE_INT64:
        return put(&Reflection::SetInt64, &Reflection::AddInt64, whole<int64_t>(field));
      case Descriptor::CPPTYPE_UINT32:
        return put(&Reflection::SetUInt32, &Reflection::AddUInt32, whole<uint32_t>(field));
      case Descriptor::CPPTYPE_UINT64:
        return put(&Reflection::SetUInt64, &Reflection::AddUInt64, whole<uint64_t>(field));
      case Descriptor::CPPTYPE_DOUBLE:
        return put(&Reflection::SetDouble, &Reflection::AddDouble, real(field));
      case Descriptor::CPPTYPE_FLOAT:
        return put(&Reflection::SetFloat, &Reflection::AddFloat, static_cast<float>(real(field)));
      case Descriptor::CPPTYPE_BOOL:
        if (!lua_isboolean(lua, -1)) throw mismatch(field);
        return put(&Reflection::SetBool, &Reflection::AddBool, lua_toboolean(lua, -1) != 0);
      case Descriptor::CPPTYPE_STRING:
        return field->is_repeated() ? access.AddString(&message, field, text(field))
                                    : access.SetString(&message, field, text(field));
      case Descriptor::CPPTYPE_ENUM: {
        const auto* value = field->enum_type()->FindValueByName(text(field));
        if (!value)
          throw Error("{} is no {}", in_quotes(text(field)), field->enum_type()->full_name());
        return put(&Reflection::SetEnum, &Reflection::AddEnum, value);
      }
      case Descriptor::CPPTYPE_MESSAGE: break;
    }
    read_message(field->is_repeated() ? *access.AddMessage(&message, field)
                                      : *access.MutableMessage(&message, field),
                 depth + 1);
  }

  template <class Whole>
  Whole whole(const Descriptor* field) const {
    int is_whole = 0;
    const lua_Integer number = lua_tointegerx(lua, -1, &is_whole);
    if (lua_type(lua, -1) != LUA_TNUMBER || is_whole == 0 || !std::in_range<Whole>(number))
      throw mismatch(field);
    return static_cast<Whole>(number);
  }

  double real(const Descriptor* field) const {
    if (lua_type(lua, -1) != LUA_TNUMBER) throw mismatch(field);
    return lua_tonumber(lua, -1);
  }

  /// An object or an element stands for its id.
  std::string text(const Descriptor* field) const {
    if (const auto* object = box_at<ObjectBox>(lua, -1)) return to_string(object->id);
    if (lua_type(lua, -1) != LUA_TSTRING && !box_at<ElementBox>(lua, -1)) throw mismatch(field);
    const std::string_view bytes = element_id_at(lua, -1);
    if (field->type() == Descriptor::TYPE_STRING && !is_utf8(bytes)) throw mismatch(field);
    return std::string(bytes);
  }

  Error mismatch(const Descriptor* field) const {
    return Error("{} is {}{}, and cannot hold this {}", field->full_name(),
                 field->is_repeated() ? "repeated " : "", field->type_name(),
                 luaL_typename(lua, -1));
  }

  lua_State* lua;
};

}  // namespace

class Messages::Pool : pb::compiler::SourceTree, pb::compiler::MultiFileErrorCollector {
 public:
  explicit Pool(const ScriptFiles& files) {
    for (const auto& [path, text] : files) {
      if (has_ending(path, ".proto")) sources_.emplace(path, text);
    }
    for (const auto& [path, text] : sources_) {
      const pb::FileDescriptor* file = importer_.Import(path);
      for (int i = 0; file && i < file->message_type_count(); ++i)
        names_.push_back(file->message_type(i)->full_name());
    }
    if (!problems_.errors().empty()) throw Error("{}", problems_.as_failure().message);
  }

  std::unique_ptr<pb::Message> make(const std::string& name) {
    const pb::Descriptor* type = importer_.pool()->FindMessageTypeByName(name);
    if (type) return std::unique_ptr<pb::Message>(factory_.GetPrototype(type)->New());
    throw Error("no .proto file among the scripts has a message {}{}", in_quotes(name),
                did_you_mean(name, names_));
  }

 private:
  pb::io::ZeroCopyInputStream* Open(const std::string& path) override {
    const auto found = sources_.find(path);
    if (found == sources_.end()) return nullptr;
    return new pb::io::ArrayInputStream(found->second.data(),
                                        static_cast<int>(found->second.size()));
  }

  void AddError(const std::string& path, int line, int /*column*/,
                const std::string& what) override {
    problems_.error(fmt::format("scripts/{}:{}", path, std::max(line, 0) + 1), "{}", what);
  }

  ScriptFiles sources_;
  std::vector<std::string> names_;
  Problems problems_;
  pb::compiler::Importer importer_{this, this};
  pb::DynamicMessageFactory factory_;
};

Messages::Messages(const ScriptFiles& files) : pool_(std::make_unique<Pool>(files)) {}

Messages::~Messages() = default;

void Messages::check_type(const std::string& type) const {
  pool_->make(type);
}

std::string Messages::encode(lua_State* lua, int index, const std::string& type) const {
  const auto message = pool_->make(type);
  if (!lua_isnoneornil(lua, index)) {
    lua_pushvalue(lua, index);
    TableReader{lua}.read_message(*message, 1);
    lua_pop(lua, 1);
  }
  if (!message->IsInitialized())
    throw Error("{} lacks {}", type, message->InitializationErrorString());
  return message->SerializeAsString();
}

void Messages::push(lua_State* lua, const std::string& type, const std::string& bytes) const {
  const auto message = pool_->make(type);
  if (!message->ParseFromString(bytes)) throw Refusal("that is not a {}", type);
  push_message(lua, *message);
}

}  // namespace throng::script
