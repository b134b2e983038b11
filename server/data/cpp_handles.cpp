#include "throng/data/cpp_handles.hpp"

#include <array>
#include <set>

#include "throng/core/text.hpp"

namespace throng {
namespace {

/// C++ keywords, the namespaces that the header uses, and macros that the C library defines.
constexpr std::string_view reserved_words =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class compl concept const consteval constexpr constinit const_cast continue "
    "decltype default delete do double dynamic_cast else enum explicit export extern false float "
    "for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator "
    "or or_eq private protected public register reinterpret_cast requires return short signed "
    "sizeof static static_assert static_cast struct switch template this thread_local throw true "
    "try typedef typeid typename union unsigned using virtual void volatile wchar_t while xor "
    "xor_eq std throng NULL EOF NAN INFINITY errno assert stdin stdout stderr linux unix";

constexpr std::array<std::string_view, 6> cpp_types{"std::int64_t",    "double",
                                                    "std::string",     "throng::ObjectId",
                                                    "throng::Vector2", "throng::Vector3"};

/// Hands out identifiers that are distinct within one struct or namespace.
class Scope {
 public:
  explicit Scope(std::string_view own_name = {}) : taken_{std::string(own_name)} {}

  std::string identifier(std::string name) {
    static const auto reserved = split(reserved_words, " ");
    if (name.starts_with("co_")) name.insert(0, "_");
    while (std::ranges::count(reserved, name) > 0 || taken_.contains(name)) name += '_';
    return *taken_.insert(std::move(name)).first;
  }

 private:
  std::set<std::string> taken_;
};

/// A description as one comment line. The full stop keeps a final backslash from joining lines.
std::string comment(std::string_view indent, std::string description) {
  if (description.empty()) return {};
  std::ranges::replace(description, '\n', ' ');
  const bool ends_safely = !description.ends_with('\\') && !description.ends_with('/');
  return fmt::format("{}/// {}{}\n", indent, printable(description), ends_safely ? "" : ".");
}

std::string_view cpp_type(const Field& field) {
  return cpp_types[static_cast<size_t>(field.type)];
}

std::string record_handle(const Class& type, const RecordType& record, const std::string& name,
                          const std::string& struct_name) {
  std::string out = fmt::format("  struct {} : throng::RecordName {{\n", struct_name);
  out += fmt::format("    {}() : throng::RecordName(\"{}\", \"{}\") {{}}\n", struct_name,
                     type.name(), record.name);
  Scope columns(struct_name);
  for (const Field& column : record.columns.fields()) {
    out += comment("    ", column.description);
    out += fmt::format("    throng::Column<{}> {}{{\"{}\"}};\n", cpp_type(column),
                       columns.identifier(column.name), column.name);
  }
  out += "  };\n" + comment("  ", record.description);
  return out + fmt::format("  static inline const {} {};\n", struct_name, name);
}

std::string class_handles(const Class& type, const std::string& name) {
  std::string out = fmt::format("\nstruct {} {{\n", name);
  Scope members(name);
  for (const Field& field : type.properties().fields()) {
    out += comment("  ", field.description);
    out += fmt::format("  static inline const throng::Property<{}> {}{{\"{}\", \"{}\"}};\n",
                       cpp_type(field), members.identifier(field.name), type.name(), field.name);
  }
  for (const RecordType& record : type.records()) {
    const std::string member = members.identifier(record.name);
    out += record_handle(type, record, member, members.identifier(record.name + "_Columns"));
  }
  return out + "};\n";
}

}  // namespace

std::string generate_cpp_handles(const Registry& registry) {
  std::string out =
      "// Made by `throng gen` from the game data. Change the data, not this file.\n"
      "#pragma once\n\n"
      "#include \"throng/core/handles.hpp\"\n\n"
      "namespace classes {\n";
  Scope classes;
  for (const auto& type : registry.classes()) {
    out += class_handles(*type, classes.identifier(type->name()));
  }
  return out + "\n}  // namespace classes\n";
}

}  // namespace throng
