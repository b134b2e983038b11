#include "throng/gen/languages.hpp"

namespace throng::gen {
namespace {

/// Keywords, and the types that the file itself uses.
constexpr Reserved java_reserved{
    "_ abstract assert boolean break byte case catch char class const continue default do double "
    "else enum extends false final finally float for goto if implements import instanceof int "
    "interface long native new null package private protected public return short static strictfp "
    "super switch synchronized this throw throws transient true try void volatile while",
    "permits record sealed var yield Classes Column Double Long Member ObjectId Property Record "
    "String Vector2 Vector3"};

constexpr std::array<std::string_view, 6> java_types{"Long",     "Double",  "String",
                                                     "ObjectId", "Vector2", "Vector3"};

constexpr std::string_view java_support = R"(package throng;

public final class Classes {
  private Classes() {}

  public static final class ObjectId { public long high, low; }
  public static final class Vector2 { public float x, y; }
  public static final class Vector3 { public float x, y, z; }

  /** A name as it is on the wire, and that of its class or record. */
  public abstract static class Member {
    private final String owner, name;
    Member(String owner, String name) { this.owner = owner; this.name = name; }
    public String owner() { return owner; }
    public String name() { return name; }
  }

  public static final class Property<T> extends Member {
    Property(String owner, String name) { super(owner, name); }
  }

  public static final class Column<T> extends Member {
    Column(String owner, String name) { super(owner, name); }
  }

  public abstract static class Record extends Member {
    Record(String owner, String name) { super(owner, name); }
  }
)";

/// javac reads a Unicode escape even in a comment, and its default encoding varies.
std::string java_comment(std::string_view indent, const Item& item) {
  if (item.description.empty()) return {};
  return fmt::format("{}/** {} */\n", indent, with_references(item.description, "<>&@\\*", true));
}

std::string java_field(std::string_view indent, std::string_view modifiers, std::string_view kind,
                       const Item& owner, const Item& field) {
  return fmt::format("{0}{1}public {2} {3}<{4}> {5} = new {3}<>(\"{6}\", \"{7}\");\n",
                     java_comment(indent, field), indent, modifiers, kind,
                     java_types[static_cast<size_t>(field.type)], field.identifier, owner.name,
                     field.name);
}

std::string java_record(const Item& type, const Item& record) {
  std::string out = fmt::format(
      "    public static final class {0} extends Record {{\n"
      "      private {0}() {{ super(\"{1}\", \"{2}\"); }}\n",
      record.columns_type, type.name, record.name);
  for (const Item& column : record.fields) {
    out += java_field("      ", "final", "Column", record, column);
  }
  out += "    }\n" + java_comment("    ", record);
  return out + fmt::format("    public static final {0} {1} = new {0}();\n", record.columns_type,
                           record.identifier);
}

}  // namespace

std::string write_java(const Registry& registry, Audience audience) {
  std::string out = fmt::format("{}{}", notice, java_support);
  for (const Item& type : outline(registry, audience, java_reserved)) {
    out += fmt::format("\n  public static final class {0} {{\n    private {0}() {{}}\n",
                       type.identifier);
    for (const Item& property : type.fields) {
      out += java_field("    ", "static final", "Property", type, property);
    }
    for (const Item& record : type.records) out += java_record(type, record);
    out += "  }\n";
  }
  return out + "}\n";
}

}  // namespace throng::gen
