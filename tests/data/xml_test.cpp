#include "throng/data/game_data.hpp"
#include "throng/data/game_json.hpp"
#include "throng/data/xml_writer.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

struct Files {
  Files() {
    folder.write("LogicClass.xml", R"(<XML>
      <Class Id="Thing" Path="Thing.xml">
        <Class Id="Dog" Path="Dog.xml" InstancePath="Dogs.xml"/>
      </Class></XML>)");
    folder.write("Thing.xml",
                 R"(<XML><Propertys><Property Id="ID" Type="string"/></Propertys></XML>)");
    dog_class(R"(<Property Id="HP" Type="int" Default="10" Max="100" Public="1"/>)");
    folder.write("Dogs.xml", R"(<XML><Object Id="Rex" HP="80"/></XML>)");
  }

  void dog_class(const std::string& properties, const std::string& rest = "") const {
    folder.write("Dog.xml",
                 fmt::format("<XML>\n<Properties>\n{}\n</Properties>\n{}</XML>", properties, rest));
  }

  std::unique_ptr<const Registry> load() {
    problems = {};
    return Registry::build(read_game_data(folder.path(), problems), problems);
  }

  std::string errors() { return load() ? "(none)" : problems.as_failure().message; }

  std::string exported() {
    const auto registry = load();
    return registry ? game_to_json(*registry) : errors();
  }

  Scratch folder;
  Problems problems;
};

TEST_CASE_METHOD(Files, "a class has what it inherits and includes, and its own declarations win") {
  folder.write("Fur.xml", R"(<XML><Properties><Property Id="HP" Type="int" Default="1"/>
    <Property Id="Fur" Type="float" Default="2.5f"/></Properties></XML>)");
  dog_class(R"(<Property Id="HP" Type="int" Default="10"/>)",
            R"(<Includes><Include Id="Fur.xml"/><Include Id="./Fur.xml"/></Includes>)");
  folder.write("Dogs.xml", R"(<XML><Object Id="Rex" Fur=""/></XML>)");

  const auto registry = load();
  REQUIRE(registry);
  const Element& rex = registry->element("Rex");
  CHECK(rex.is_a("Thing"));
  CHECK(rex.get("ID") == Value("Rex"));
  CHECK(rex.get("HP") == Value(int64_t{10}));
  CHECK(rex.get("Fur") == Value(2.5));
}

TEST_CASE_METHOD(Files, "files as people type and save them read like clean ones") {
  const std::string clean = exported();
  folder.write("Dog.xml",
               "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<xml>\r\n\r\n<!-- dogs --><PROPERTYS>\r\n"
               "<property id=' HP ' type='Int ' default=' 10' MAX='100' public='TRUE' save=''/>"
               "</PROPERTYS></xml>\r\n");
  folder.write("Dogs.xml", "<XML><object id='Rex' hp=' 080 '/></XML>");
  folder.edit("LogicClass.xml", "\"Dog.xml\"", "\".\\Dog.xml\"");
  CHECK(exported() == clean);
}

TEST_CASE_METHOD(Files, "a mistake in a class names the file, the line and the cause") {
  const auto [property, message] = GENERATE(table<std::string, std::string>({
      {R"(<Property Id="HP" Type="integer"/>)",
       "Dog.xml:3: property HP: Type \"integer\" is unknown; use int, float, string, object, "
       "vector2 or vector3"},
      {R"(<Property Id="HP" Type="int" Pubilc="1"/>)",
       "Dog.xml:3: <Property> has no attribute Pubilc"},
      {R"(<Property Id="HP" Type="int" Save="yes"/>)", "Dog.xml:3: Save is \"yes\"; use 1 or 0"},
      {R"(<Property Id="HP"/>)", "Dog.xml:3: <Property> needs the attribute Type"},
      {R"(<Property Id="HP" Type="int" Min="1"/>)", "Dog.xml:3: property HP: it needs a Default"},
      {R"(<Property Id="HP" Type="int" Precision="1"/>)", "Precision applies only to"},
      {R"(<Property Id="HP" Type="int" Ref="1"/>)", "Ref applies only to a string"},
      {R"(<Property Id="HP" Type="int" Upload="1"/>)", "Upload needs Private or Public"},
      {R"(<Property Id="Position" Type="vector3" Public="1" Upload="1"/>)", "movement check"},
      {R"(<Property Id="Hit Points" Type="int"/>)", "a name is up to 64 letters"},
      {R"(<Property Id="ID" Type="int"/>)",
       "Dog.xml:3: property ID is int here, but string at Thing.xml:1"},
      {R"(<Property Id="HP" Type="int"/><Property Id="HP" Type="int"/>)", "declared twice"},
      {R"(<Proprety Id="HP" Type="int"/>)", "Dog.xml:3: <Proprety> does not belong here"},
      {R"(<Property Id="HP" Type=int/>)", "Dog.xml:3: not well-formed XML"},
      {"<Property Id=\"HP\" Type=\"int\" Desc=\"\xE9\"/>", "Dog.xml is not UTF-8, from line 3"},
  }));
  dog_class(property);
  CHECK_THAT(errors(), says(message));
}

TEST_CASE_METHOD(Files, "every mistake in the elements is reported in one run") {
  dog_class(
      R"(<Property Id="HP" Type="int" Max="100"/><Property Id="Toy" Type="string" Ref="1"/>)");
  folder.write("Dogs.xml", R"(<XML>
    <Object Id="Rex" HP="1,5"/>
    <Object Id="Rex" HP="500"/>
    <Object Id="Fido" Toy="Stick" Mana="1"/></XML>)");

  const std::string all = errors();
  CHECK_THAT(all, says("Dogs.xml:2: element Rex: HP: \"1,5\" is not a whole number"));
  CHECK_THAT(all, says("Dogs.xml:3: element Rex is already declared at Dogs.xml:2"));
  CHECK_THAT(all, says("Dogs.xml:3: element Rex: HP: 500 is not 100 or less"));
  CHECK_THAT(all,
             says("Dogs.xml:4: element Fido: Toy: \"Stick\" is a Ref to an element that does not"));
  CHECK_THAT(all, says("Dogs.xml:4: element Fido: Dog has no property Mana"));
}

TEST_CASE_METHOD(Files, "missing files, include cycles and deep nesting are errors") {
  dog_class("", R"(<Includes><Include Id="Gone.xml"/><Include Id="Dog.xml"/></Includes>)");
  CHECK_THAT(errors(), says("Dog.xml:5: there is no file Gone.xml"));
  CHECK_THAT(errors(), says("Dog.xml ends up including itself"));

  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "<XML>";
  folder.write("Dog.xml", deep);
  CHECK_THAT(errors(), says("nested too deeply"));
}

TEST_CASE_METHOD(Files, "a record's Col must agree with its columns") {
  dog_class(
      "",
      R"(<Records><Record Id="Pals" Row="2" Col="2"><Col Type="int" Tag="A"/></Record></Records>)");
  CHECK_THAT(errors(), says("record Pals: Col is 2, but it has 1 columns"));
}

TEST_CASE_METHOD(Files, "elements built in code export to a file that loads them back") {
  dog_class(R"(<Property Id="HP" Type="int"/><Property Id="Motto" Type="string"/>)");
  Declarations declarations = read_game_data(folder.path(), problems);
  declarations.elements.push_back({"Fido", "Dog", {{"Motto", "<a & \"b\">\nc"}}});
  const auto built = Registry::build(declarations);

  folder.write("Dogs.xml", elements_to_xml(*built, built->class_named("Dog")));
  CHECK(exported() == game_to_json(*built));
}

}  // namespace
}  // namespace throng::test
