#pragma once

#include <memory>

#include "throng/script/binding.hpp"

namespace throng::script {

/// The message types in the scripts' .proto files, and their conversion to and from tables.
class Messages {
 public:
  /// Throws an Error that names each file and line with a mistake.
  explicit Messages(const ScriptFiles& files);
  ~Messages();

  /// Throws unless there is a type of that full name, such as "demo.Gather".
  void check_type(const std::string& type) const;

  /// Serialises a table, or nil for an empty message. Throws if it does not suit the type.
  std::string encode(lua_State* lua, int index, const std::string& type) const;

  /// Refuses bytes that are not such a message.
  void push(lua_State* lua, const std::string& type, const std::string& bytes) const;

 private:
  class Pool;

  std::unique_ptr<Pool> pool_;
};

}  // namespace throng::script
