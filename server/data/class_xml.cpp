#include "throng/data/class_xml.hpp"

#include <set>

#include "throng/core/text.hpp"

namespace throng {
namespace {

Flags take_flags(XmlTag& tag) {
  Flags flags = Flags::None;
  for (const auto& [name, flag] : flag_names) {
    if (tag.take_flag(name)) flags = flags | flag;
  }
  return flags;
}

std::optional<Value> unless_blank(const std::optional<std::string>& text) {
  if (!text || trim(*text).empty()) return std::nullopt;
  return *text;
}

FieldSpec read_field(XmlTag& tag, std::string_view noun, std::string_view name_attribute,
                     Problems& problems) {
  FieldSpec field{.name = tag.take_required(name_attribute), .place = tag.place()};
  if (const std::string type_name = tag.take_required("Type"); !type_name.empty()) {
    if (const auto type = parse_type(type_name)) {
      field.type = *type;
    } else {
      problems.error(tag.place(), "{} {}: {}", noun, field.name, type.error());
    }
  }

  field.flags = take_flags(tag);
  field.initial = unless_blank(tag.take("Default"));
  field.min = unless_blank(tag.take("Min"));
  field.max = unless_blank(tag.take("Max"));
  field.max_length = tag.take_as<int64_t>("MaxLength");
  field.precision = tag.take_as<double>("Precision").value_or(0);
  field.description = tag.take_word("Desc");
  tag.refuse_other_attributes();
  tag.refuse_children();
  return field;
}

RecordSpec read_record(XmlTag& tag, Problems& problems) {
  RecordSpec record{.name = tag.take_required("Id"),
                    .capacity = tag.take_as<int64_t>("Row").value_or(0),
                    .flags = take_flags(tag),
                    .description = tag.take_word("Desc"),
                    .place = tag.place()};
  for (XmlTag& column : tag.children()) {
    if (column.is("Col")) {
      record.columns.push_back(read_field(column, "column", "Tag", problems));
    } else {
      column.refuse("<Col>");
    }
  }

  const auto count = tag.take_as<int64_t>("Col");
  if (count && *count != std::ssize(record.columns)) {
    problems.error(tag.place(), "record {}: Col is {}, but it has {} columns", record.name, *count,
                   record.columns.size());
  }
  tag.refuse_other_attributes();
  return record;
}

std::string read_id(XmlTag& tag) {
  std::string id = tag.take_required("Id");
  tag.refuse_other_attributes();
  tag.refuse_children();
  return id;
}

/// Calls `read` with each `<item>` in the section.
template <class Reader>
void read_section(XmlTag& section, std::string_view item, Reader read) {
  section.refuse_other_attributes();
  for (XmlTag& tag : section.children()) {
    if (tag.is(item)) {
      read(tag);
    } else {
      tag.refuse(fmt::format("<{}>", item));
    }
  }
}

template <class Spec>
void refuse_duplicates(const std::vector<Spec>& specs, Problems& problems) {
  std::set<std::string_view> names;
  for (const Spec& spec : specs) {
    if (names.insert(spec.name).second) continue;
    problems.error(spec.place, "{} is declared twice in this file", spec.name);
  }
}

}  // namespace

ClassFile read_class_file(XmlTag& root, Problems& problems) {
  ClassFile file;
  for (XmlTag& section : root.children()) {
    if (section.is("Propertys") || section.is("Properties")) {
      read_section(section, "Property", [&](XmlTag& tag) {
        file.properties.push_back(read_field(tag, "property", "Id", problems));
      });
    } else if (section.is("Records")) {
      read_section(section, "Record",
                   [&](XmlTag& tag) { file.records.push_back(read_record(tag, problems)); });
    } else if (section.is("Components")) {
      read_section(section, "Component",
                   [&](XmlTag& tag) { file.components.push_back(read_id(tag)); });
    } else if (section.is("Includes")) {
      read_section(section, "Include",
                   [&](XmlTag& tag) { file.includes.push_back({read_id(tag), tag.place()}); });
    } else {
      section.refuse("<Properties>, <Records>, <Components> or <Includes>");
    }
  }
  refuse_duplicates(file.properties, problems);
  refuse_duplicates(file.records, problems);
  return file;
}

}  // namespace throng
