#include "throng/gen/languages.hpp"

namespace throng::gen {
namespace {

/// Keywords, the namespaces that the header uses, and macros of the C library that read as words.
constexpr Reserved cpp_reserved{
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const consteval constexpr constinit "
    "const_cast continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "return short signed sizeof static static_assert static_cast struct switch template this "
    "thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
    "volatile wchar_t while xor xor_eq _Pragma std throng NULL EOF NAN INFINITY errno assert stdin "
    "stdout stderr linux unix BUFSIZ CHAR_MAX CHAR_MIN CHAR_WIDTH EXIT_FAILURE EXIT_SUCCESS "
    "HUGE_VAL INT_MAX INT_MIN LINE_MAX LONG_MAX LONG_MIN MAX_INPUT NAME_MAX NDEBUG PATH_MAX "
    "RAND_MAX SIZE_MAX SIZE_WIDTH"};

constexpr std::array<std::string_view, 6> cpp_types{"std::int64_t",    "double",
                                                    "std::string",     "throng::ObjectId",
                                                    "throng::Vector2", "throng::Vector3"};

/// The full stop keeps a final backslash, or its trigraph, from joining lines.
std::string cpp_comment(std::string_view indent, const Item& item) {
  const std::string& text = item.description;
  if (text.empty()) return {};
  return fmt::format("{}/// {}{}\n", indent, text,
                     text.ends_with('\\') || text.ends_with('/') ? "." : "");
}

std::string cpp_record(const Item& type, const Item& record) {
  std::string out = fmt::format(
      "  struct {0} : throng::RecordName {{\n"
      "    {0}() : throng::RecordName(\"{1}\", \"{2}\") {{}}\n",
      record.columns_type, type.name, record.name);
  for (const Item& column : record.fields) {
    out += cpp_comment("    ", column);
    out += fmt::format("    throng::Column<{}> {}{{\"{}\"}};\n",
                       cpp_types[static_cast<size_t>(column.type)], column.identifier, column.name);
  }
  out += "  };\n" + cpp_comment("  ", record);
  return out +
         fmt::format("  static inline const {} {};\n", record.columns_type, record.identifier);
}

}  // namespace

std::string write_cpp(const Registry& registry, Audience audience) {
  std::string out(notice);
  out += "#pragma once\n\n#include \"throng/core/handles.hpp\"\n\nnamespace classes {\n";
  for (const Item& type : outline(registry, audience, cpp_reserved)) {
    out += fmt::format("\nstruct {} {{\n", type.identifier);
    for (const Item& property : type.fields) {
      out += cpp_comment("  ", property);
      out += fmt::format("  static inline const throng::Property<{}> {}{{\"{}\", \"{}\"}};\n",
                         cpp_types[static_cast<size_t>(property.type)], property.identifier,
                         type.name, property.name);
    }
    for (const Item& record : type.records) out += cpp_record(type, record);
    out += "};\n";
  }
  return out + "\n}  // namespace classes\n";
}

}  // namespace throng::gen
