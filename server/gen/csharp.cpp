#include "throng/gen/languages.hpp"

namespace throng::gen {
namespace {

/// Keywords, and the members that a record's type inherits.
constexpr Reserved csharp_reserved{
    "abstract as base bool break byte case catch char checked class const continue decimal default "
    "delegate do double else enum event explicit extern false finally fixed float for foreach goto "
    "if implicit in int interface internal is lock long namespace new null object operator out "
    "override params private protected public readonly ref return sbyte sealed short sizeof "
    "stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe "
    "ushort using virtual void volatile while Equals Finalize GetHashCode GetType MemberwiseClone "
    "ReferenceEquals ToString MemberName MemberOwner",
    "dynamic extension file partial record required scoped var"};

constexpr std::array<std::string_view, 6> csharp_types{"long",
                                                       "double",
                                                       "string",
                                                       "global::Throng.ObjectId",
                                                       "global::Throng.Vector2",
                                                       "global::Throng.Vector3"};

constexpr std::string_view csharp_support = R"(#pragma warning disable 1591, 8981

namespace Throng {
  public struct ObjectId { public ulong High, Low; }
  public struct Vector2 { public float X, Y; }
  public struct Vector3 { public float X, Y, Z; }

  /// <summary>A name as it is on the wire, and that of its class or record.</summary>
  public abstract class Member {
    public readonly string MemberOwner, MemberName;
    protected Member(string owner, string name) { MemberOwner = owner; MemberName = name; }
    public override string ToString() { return MemberName; }
  }

  public sealed class Property<T> : Member {
    public Property(string owner, string name) : base(owner, name) {}
  }

  public sealed class Column<T> : Member {
    public Column(string owner, string name) : base(owner, name) {}
  }

  public abstract class Record : Member {
    protected Record(string owner, string name) : base(owner, name) {}
  }
}
)";

std::string csharp_comment(std::string_view indent, const Item& item) {
  if (item.description.empty()) return {};
  return fmt::format("{}/// <summary>{}</summary>\n", indent,
                     with_references(item.description, "<>&"));
}

std::string csharp_field(std::string_view indent, std::string_view modifiers, std::string_view kind,
                         const Item& owner, const Item& field) {
  return fmt::format(
      "{0}{1}public {2} global::Throng.{3}<{4}> {5} =\n"
      "{1}    new global::Throng.{3}<{4}>(\"{6}\", \"{7}\");\n",
      csharp_comment(indent, field), indent, modifiers, kind,
      csharp_types[static_cast<size_t>(field.type)], field.identifier, owner.name, field.name);
}

std::string csharp_record(const Item& type, const Item& record) {
  std::string out = fmt::format(
      "    public sealed class {0} : global::Throng.Record {{\n"
      "      internal {0}() : base(\"{1}\", \"{2}\") {{}}\n",
      record.columns_type, type.name, record.name);
  for (const Item& column : record.fields) {
    out += csharp_field("      ", "readonly", "Column", record, column);
  }
  out += "    }\n" + csharp_comment("    ", record);
  return out + fmt::format("    public static readonly {0} {1} = new {0}();\n", record.columns_type,
                           record.identifier);
}

}  // namespace

std::string write_csharp(const Registry& registry, Audience audience) {
  std::string out = fmt::format("{}{}\nnamespace Throng.Classes {{", notice, csharp_support);
  for (const Item& type : outline(registry, audience, csharp_reserved)) {
    out += fmt::format("\n  public static class {} {{\n", type.identifier);
    for (const Item& property : type.fields) {
      out += csharp_field("    ", "static readonly", "Property", type, property);
    }
    for (const Item& record : type.records) out += csharp_record(type, record);
    out += "  }\n";
  }
  return out + "}\n";
}

}  // namespace throng::gen
