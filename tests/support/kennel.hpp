#pragma once

#include "throng/core/objects.hpp"

/// A small set of classes, built in code, that most tests of the object model share.
namespace throng::test {

struct Dog {
  static inline const Property<std::string> name{"Dog", "Name"};
  static inline const Property<int64_t> hp{"Dog", "HP"};
  static inline const Property<int64_t> level{"Dog", "Level"};
  static inline const Property<int64_t> bark{"Dog", "Bark"};
  static inline const Property<double> weight{"Dog", "Weight"};
  static inline const Property<std::string> toy{"Dog", "Toy"};
  static inline const Property<ObjectId> rival{"Dog", "Rival"};
  static inline const RecordName friends{"Dog", "Friends"};
  static inline const Column<std::string> friend_name{"Name"};
  static inline const Column<int64_t> fondness{"Fondness"};
};

inline Declarations kennel() {
  constexpr Flags saved = Flags::Public | Flags::Save;
  return {
      .classes = {{.name = "Thing",
                   .properties = {{"Name", Type::String, saved},
                                  {"Position", Type::Vector3, Flags::Public | Flags::Cache},
                                  {"Rotation", Type::Vector3, Flags::Public}}},
                  {.name = "Dog",
                   .parent = "Thing",
                   .properties = {{"HP", Type::Int, saved, int64_t{10}, int64_t{0}, int64_t{100}},
                                  {"Level", Type::Int, saved},
                                  {"Bark", Type::Int, Flags::Public | Flags::Force},
                                  {"Weight", Type::Float, saved},
                                  {"Toy", Type::String, saved | Flags::Ref},
                                  {"Rival", Type::Object, saved}},
                   .records = {{"Friends",
                                3,
                                saved,
                                {{"Name", Type::String},
                                 {.name = "Fondness", .initial = "1", .min = "0"}}}}},
                  {.name = "Puppy", .parent = "Dog"},
                  {.name = "Toy", .properties = {{"Fun", Type::Int}}},
                  {.name = "Scene", .properties = {{"Width", Type::Float}}}},
      .elements = {{"Ball", "Toy", {{"Fun", "7"}}},
                   {"Rex", "Dog", {{"Name", "Rex"}, {"HP", "80"}, {"Toy", "Ball"}}},
                   {"Collar", "Thing"},
                   {"Yard", "Scene", {{"Width", "1000"}}}}};
}

struct Kennel {
  explicit Kennel(const Declarations& declarations = kennel())
      : registry(Registry::build(declarations)) {}

  Object& rex() { return objects.create(registry->element("Rex")); }

  std::unique_ptr<const Registry> registry;
  Objects objects{*registry, IdSource(7)};
};

}  // namespace throng::test
