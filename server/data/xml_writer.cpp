#include "throng/data/xml_writer.hpp"

#include "throng/data/tag_forms.hpp"
#include "throng/data/xml.hpp"

namespace throng {
namespace {

/// Writes tags one to a line, indented, inside <XML>.
class XmlText {
 public:
  XmlText() { open("XML"); }

  XmlText& open(std::string_view tag) {
    if (std::exchange(in_tag_, true)) text_ += ">\n";
    text_.append(2 * open_.size(), ' ').append("<").append(tag);
    open_.push_back(tag);
    return *this;
  }

  XmlText& with(std::string_view name, std::string_view text) {
    append_attribute(text_, name, text);
    return *this;
  }

  XmlText& with(const std::vector<Attribute>& attributes) {
    for (const Attribute& attribute : attributes) with(attribute.name, attribute.text);
    return *this;
  }

  void close() {
    if (std::exchange(in_tag_, false)) {
      text_ += "/>\n";
    } else {
      text_.append(2 * (open_.size() - 1), ' ').append("</").append(open_.back()).append(">\n");
    }
    open_.pop_back();
  }

  /// Calls `write` for each item, inside a tag that is left out if there are none.
  template <class Items, class Write>
  void section(std::string_view tag, const Items& items, Write write) {
    if (items.empty()) return;
    open(tag);
    for (const auto& item : items) write(item);
    close();
  }

  std::string finish() {
    // Even if it is empty, the root has two lines for people to write between.
    if (open_.size() == 1 && std::exchange(in_tag_, false)) text_ += ">\n";
    while (!open_.empty()) close();
    return std::move(text_);
  }

 private:
  std::string text_;
  std::vector<std::string_view> open_;
  bool in_tag_ = false;
};

void write_element(XmlText& xml, const ElementSpec& element) {
  xml.open("Object").with("Id", element.id);
  for (const auto& [name, value] : element.values) {
    const auto* text = std::get_if<std::string>(&value);
    text ? xml.with(name, *text) : xml.with(name, to_string(value));
  }
  xml.close();
}

std::string class_file_text(const ClassFile& file) {
  XmlText xml;
  xml.section("Includes", file.includes, [&](const FileMention& fragment) {
    xml.open("Include").with("Id", fragment.path).close();
  });
  xml.section("Properties", file.properties, [&](const FieldSpec& property) {
    xml.open("Property").with("Id", property.name).with(attributes_of(property)).close();
  });
  xml.section("Records", file.records, [&](const RecordSpec& record) {
    xml.open("Record").with("Id", record.name).with(attributes_of(record));
    for (const FieldSpec& column : record.columns) {
      xml.open("Col").with("Tag", column.name).with(attributes_of(column)).close();
    }
    xml.close();
  });
  xml.section("Components", file.components,
              [&](const std::string& name) { xml.open("Component").with("Id", name).close(); });
  return xml.finish();
}

std::string element_path(const std::string& class_name) {
  return fmt::format("elements/{}.xml", class_name);
}

std::string class_list_text(const GameFiles& files, const FileTexts& others) {
  XmlText xml;
  if (!files.game.place.empty()) xml.open("Game").with(attributes_of(files.game)).close();

  std::vector<std::string_view> ancestors;
  for (const ClassEntry& entry : files.classes) {
    for (; !ancestors.empty() && ancestors.back() != entry.parent; ancestors.pop_back()) {
      xml.close();
    }
    ancestors.push_back(entry.name);
    xml.open("Class").with("Id", entry.name);
    if (!entry.path.empty()) xml.with("Path", entry.path);
    if (const auto path = element_path(entry.name); others.contains(path)) {
      xml.with("InstancePath", path);
    }
  }
  return xml.finish();
}

}  // namespace

FileTexts game_to_xml(const GameFiles& files, const std::vector<ElementSpec>& elements) {
  FileTexts texts;
  for (const auto& [path, file] : files.class_files) texts[path] = class_file_text(file);

  std::map<std::string, XmlText> by_class;
  for (const ElementSpec& element : elements) {
    write_element(by_class[element.class_name], element);
  }
  for (auto& [name, xml] : by_class) texts[element_path(name)] = xml.finish();

  for (const auto& [path, spawns] : files.spawn_files) {
    XmlText xml;
    for (const SpawnSpec& spawn : spawns) xml.open("Seed").with(attributes_of(spawn)).close();
    texts[path] = xml.finish();
  }
  texts["LogicClass.xml"] = class_list_text(files, texts);
  return texts;
}

std::string elements_to_xml(const Registry& registry, const Class& type) {
  XmlText xml;
  for (const Element* element : registry.elements()) {
    if (&element->type() != &type) continue;

    ElementSpec spec{.id = element->id()};
    for (const Field& field : type.properties().fields()) {
      const Value value = element->slots().value(field);
      if (value == type.properties().defaults().value(field)) continue;
      spec.values.emplace_back(field.name, value);
    }
    write_element(xml, spec);
  }
  return xml.finish();
}

}  // namespace throng
