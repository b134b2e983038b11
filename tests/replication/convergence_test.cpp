#include <random>
#include <set>

#include "replication/rig.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

constexpr float radius = 50;
constexpr float margin = 5;
constexpr Flags visible = Flags::Public | Flags::Private;

/// Every type under every combination of audience and saving, with and without a Precision.
Declarations every_kind_of_member() {
  std::vector<FieldSpec> fields;
  fields.reserve(9);
  for (int type = 0; type < 6; ++type) {
    fields.push_back({.name = fmt::format("F{}", type), .type = static_cast<Type>(type)});
  }
  for (const Type type : {Type::Float, Type::Vector2, Type::Vector3}) {
    fields.push_back({.name = fmt::format("Q{}", fields.size()), .type = type, .precision = 0.25});
  }

  const FieldSpec position{
      .name = "Position", .type = Type::Vector3, .flags = Flags::Public, .precision = 0.01};
  ClassSpec beast{.name = "Beast", .properties = {position}};
  for (const Flags audience :
       {Flags::Public, Flags::Private, Flags::None, Flags::Public | Flags::Force}) {
    for (const Flags tier : {Flags::None, Flags::Save}) {
      const std::string suffix = fmt::format("_{}", static_cast<int>(audience | tier));
      beast.records.push_back({"R" + suffix, 4, audience | tier, fields});
      for (FieldSpec field : fields) {
        field.name += suffix;
        field.flags = audience | tier;
        beast.properties.push_back(field);
      }
    }
  }

  const ClassSpec charm{.name = "Charm",
                        .properties = {{"Position", Type::Vector3},
                                       {"Power", Type::Int, Flags::Private | Flags::Save}}};
  return {
      .classes = {beast, charm, {.name = "Scene"}},
      .elements = {{"Beast", "Beast"}, {"Charm", "Charm"}, {"East", "Scene"}, {"West", "Scene"}}};
}

/// What a client should have: a value for each "id.member", with the field that says how exactly.
using Picture = std::map<std::string, std::pair<Value, const Field*>>;

/// The object's place in the tree, and its members that have one of `any` and all of `tier`.
void draw(const Object& object, Flags any, std::optional<bool> saved, Picture& picture) {
  const std::string id = to_string(object.id());
  const auto wanted = [&](Flags flags) {
    return has(flags, any) && (!saved || has(flags, Flags::Save) == saved);
  };
  if (saved != false) picture[id] = {object.parent() ? object.parent()->id() : ObjectId{}, nullptr};

  for (const Field& field : object.type().properties().fields()) {
    if (wanted(field.flags)) picture[id + '.' + field.name] = {object.slots().value(field), &field};
  }
  for (const RecordType& record : object.type().records()) {
    if (!wanted(record.flags)) continue;
    picture[id + '.' + record.name] = {int64_t{object.table(record).size}, nullptr};
    object.table(record).each([&](uint32_t number, const RowData& row) {
      for (const Field& column : record.columns.fields()) {
        picture[fmt::format("{}.{}.{}.{}", id, record.name, number, column.name)] = {
            row.cells.value(column), &column};
      }
    });
  }
}

bool is_close(const Value& got, const Value& expected, const Field* field,
              wire::Encoding encoding) {
  return std::visit(
      [&]<class T>(const T& wanted) {
        if constexpr (Real<T>) {
          const auto parts = components(std::get<T>(got));
          return std::ranges::equal(parts, components(wanted), [&](double a, double b) {
            if (encoding == wire::NAMED) return a == static_cast<float>(b);
            return field->precision == 0 ? a == b
                                         : std::abs(a - b) <= (field->precision / 2) + 1e-4;
          });
        } else {
          return std::get<T>(got) == wanted;
        }
      },
      expected);
}

class Menagerie : public Rig {
 public:
  explicit Menagerie(uint64_t seed) : Rig(every_kind_of_member()), random_(seed) {
    for (int i = 0; i < 25; ++i) spawn();
    for (int i = 0; i < 6; ++i) join();
  }

  /// Calm spells, with only walking and sets, are when views are left unrefreshed.
  void play(int ticks) {
    for (int turn = 0; turn < ticks; ++turn) {
      const bool calm = turn / 20 % 2 == 1;
      for (int action = 0; action < 12; ++action) calm ? act_calmly() : act();
      end_turn(roll(3) != 0);
    }
    end_turn(true);
    end_turn(true);
    for (Watcher& watcher : watchers) {
      Picture whole;
      watcher.character->each_in_tree(
          [&](Object& own) { draw(own, visible, std::nullopt, whole); });
      compare(watcher, whole);
    }
  }

  size_t values_compared = 0;
  size_t late_crossings = 0;

 private:
  /// A root that a client could see if it were near enough, as a tick left the two.
  struct Sighting {
    Vector3 position;
    Vector3 viewer;
    const Scene* scene;
    uint32_t ticks_late = 0;  ///< For how long it has been on the wrong side of an edge.
  };

  /// The slow, obvious account of what one client is entitled to.
  struct Model {
    std::map<ObjectId, Sighting> sightings;
    std::set<ObjectId> in_view;
    Picture cut;                        ///< Its own Save values in the batch in flight.
    Picture committed;                  ///< Those in the last batch that committed.
    std::set<ObjectId> moved_away;      ///< Since the last cut.
    std::set<ObjectId> moved_away_cut;  ///< In the batch in flight.
  };

  size_t roll(size_t sides) { return random_() % sides; }
  float real(float reach) { return std::uniform_real_distribution(-reach, reach)(random_); }
  Vector3 anywhere() { return {real(70), real(70), real(70)}; }
  Scene& any_scene() { return scenes.host(roll(5) == 0 ? "West" : "East", {}); }

  Object& any_object() {
    while (true) {
      Object* object = objects.at(roll(objects.index_limit()));
      if (object && object->alive()) return *object;
    }
  }

  Value any_value(Type type) {
    if (roll(5) == 0) return with_type(type, []<class T>() { return Value(T{}); });
    const std::array<Value, 6> values{static_cast<int64_t>(random_()) >> roll(64),
                                      real(1000) / 3.0,
                                      std::string(roll(150), 'x'),
                                      ObjectId{random_(), random_()},
                                      Vector2{real(9), real(9)},
                                      anywhere()};
    return values[static_cast<size_t>(type)];
  }

  Object& spawn() { return any_scene().spawn(roll(6) == 0 ? "Charm" : "Beast", anywhere()); }

  void join() {
    watch(any_scene().spawn("Beast", anywhere()), roll(2) == 0 ? wire::COMPACT : wire::NAMED,
          1 + roll(2));
  }

  void act_calmly() {
    Object& object = any_object();
    const auto& fields = object.type().properties().fields();
    const Field& field = fields[1 + roll(fields.size() - 1)];
    object.set(field, any_value(field.type));
    object.set(builtin::position,
               object.get(builtin::position) + Vector3{real(2), real(1), real(2)});
    if (!object.type().records().empty()) edit_record(object);
  }

  void edit_record(Object& object) {
    const Record record(object, object.type().records()[roll(object.type().records().size())]);
    const auto& columns = record.type().columns.fields();
    for (size_t edits = roll(4); edits > 0; --edits) {
      const uint32_t row = roll(4);
      const Field& column = columns[roll(columns.size())];
      switch (roll(8)) {
        case 0: record.swap(row, roll(4)); break;
        case 1:
          if (record.contains(row)) record[row].remove();
          break;
        case 2:
          if (roll(5) == 0) record.clear();
          break;
        case 3:
          if (!record.full()) record.add({{column.name, any_value(column.type)}});
          break;
        default:
          if (record.contains(row)) record[row].set(column, any_value(column.type));
      }
    }
  }

  void act() {
    Object& object = any_object();
    const Object& viewer =
        *std::next(watchers.begin(), std::ssize(watchers) - 1 - static_cast<int>(roll(6)))
             ->character;
    switch (roll(30)) {
      case 0:
      case 1: spawn(); break;
      case 2:
        if (!object.pinned()) object.destroy();
        break;
      case 3:
      case 4: object.set(builtin::position, anywhere()); break;
      case 5:
        if (!object.parent()) any_scene().add(object);
        break;
      case 6: object.node().set_active(roll(4) != 0); break;
      case 7: object.node().hide_from(viewer); break;
      case 8: object.node().show_to(viewer); break;
      case 9:
      case 10: reparent(object); break;
      case 11: object.add_child(roll(3) == 0 ? "Charm" : "Beast"); break;
      case 12:
        if (roll(5) == 0) replace_a_watcher();
        break;
      default: act_calmly();
    }
  }

  void reparent(Object& object) {
    Object* parent = roll(3) == 0 ? nullptr : &any_object().root();
    if (!object.pinned() && parent != &object) object.set_parent(parent);
  }

  void replace_a_watcher() {
    Watcher& leaver = watchers.front();
    replicator.remove_viewer(*leaver.viewer);
    leaver.character->set_pinned(false);
    leaver.character->destroy();
    watchers.pop_front();
    join();
  }

  void end_turn(bool boundary) {
    publish(boundary);
    for (Watcher& watcher : watchers) compare(watcher, entitlement(watcher, boundary));
    end_tick();
  }

  Picture entitlement(const Watcher& watcher, bool boundary) {
    Model& model = models_[watcher.session];
    for (const Object* object : objects.changed()) {
      if (object->restructured() && model.cut.contains(to_string(object->id()))) {
        model.moved_away.insert(object->id());
      }
    }
    if (boundary) {
      model.committed = std::exchange(model.cut, {});
      model.moved_away_cut = std::exchange(model.moved_away, {});
      watcher.character->each_in_tree([&](Object& own) { draw(own, visible, true, model.cut); });
    }

    Picture picture = model.committed;
    const std::set<ObjectId> before = std::exchange(model.in_view, {});
    const auto sighted = std::exchange(model.sightings, {});
    const Scene& scene = watcher.character->node().scene();
    for (const Object* object : scene.objects()) {
      if (object->parent() || object == watcher.character || !may_see(watcher, *object)) continue;
      Sighting& now = model.sightings[object->id()] = {
          object->get(builtin::position), watcher.character->get(builtin::position), &scene};
      const bool stays = before.contains(object->id()) && !object->restructured();
      bool is_seen = over_ground(now.position - now.viewer) <= (stays ? radius + margin : radius);

      const auto last = sighted.find(object->id());
      const bool may_be_late = last != sighted.end() && !object->restructured() &&
                               only_walked(last->second, now) && last->second.ticks_late < 3;
      if (may_be_late && is_seen != stays &&
          (watcher.copy.find(object->id()) != nullptr) == stays) {
        is_seen = stays;
        now.ticks_late = last->second.ticks_late + 1;
        ++late_crossings;
      }
      if (is_seen) see(watcher, *object, picture);
    }
    return picture;
  }

  static float over_ground(Vector3 apart) { return length({apart.x, 0, apart.z}); }

  static bool only_walked(const Sighting& last, const Sighting& now) {
    return last.scene == now.scene && over_ground(now.position - last.position) <= margin &&
           over_ground(now.viewer - last.viewer) <= margin;
  }

  bool may_see(const Watcher& watcher, const Object& object) {
    const Model& model = models_[watcher.session];
    const bool still_own =
        model.moved_away.contains(object.id()) || model.moved_away_cut.contains(object.id());
    return object.is_a("Beast") && object.node().active() && !still_own &&
           !object.node().hidden_from(watcher.character->id());
  }

  void see(const Watcher& watcher, const Object& object, Picture& picture) {
    models_[watcher.session].in_view.insert(object.id());
    draw(object, Flags::Public, std::nullopt, picture);
    for (const Object* child : object.children()) {
      if (may_see(watcher, *child)) see(watcher, *child, picture);
    }
  }

  void compare(Watcher& watcher, const Picture& expected) {
    Picture got;
    for (const Object* object : watcher.copy.objects()) draw(*object, visible, std::nullopt, got);

    // Objects that the final check leaves out, because they are not the client's own.
    const auto& in_view = models_[watcher.session].in_view;
    for (const Object* object : watcher.copy.objects()) {
      if (!expected.contains(to_string(object->id())) && !in_view.contains(object->id())) {
        FAIL("the client has " << object->describe() << ", which it may not see");
      }
    }
    for (const auto& [key, wanted] : expected) {
      const auto found = got.find(key);
      if (found == got.end()) FAIL("the client lacks " << key);
      if (!is_close(found->second.first, wanted.first, wanted.second, watcher.view.encoding)) {
        FAIL(key << " is " << to_string(found->second.first) << ", not "
                 << to_string(wanted.first));
      }
    }
    values_compared += expected.size();
  }

  std::mt19937_64 random_;
  std::map<uint64_t, Model> models_;
};

TEST_CASE("under random play each client's copy is exactly what it may see") {
  const int seed = GENERATE(range(1, 7));
  INFO("seed " << seed);
  Menagerie menagerie(seed);
  menagerie.play(120);
  CHECK(menagerie.values_compared > 50'000);
  CHECK(menagerie.late_crossings > 0);
}

}  // namespace
}  // namespace throng::test
