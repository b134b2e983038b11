#include <benchmark/benchmark.h>
#include <malloc.h>

#include "throng/core/objects.hpp"
#include "throng/data/game_data.hpp"
#include "throng/runtime/settings.hpp"

#include "workloads.hpp"

namespace throng::bench {
namespace {

const Property<int64_t> npc_level("NPC", "Level");
const RecordName inventory("Player", "Inventory");
const Column<int64_t> item_count("ItemCount");

/// A class with as many properties and records as NoahGameFrame's, and a like mix of types.
ClassSpec stand_in(const std::string& name, size_t properties, size_t records) {
  constexpr std::array mix{Type::Int, Type::Int,    Type::Int, Type::String, Type::Int,
                           Type::Int, Type::Object, Type::Int, Type::String, Type::Vector3};
  ClassSpec spec{.name = name, .properties = {{.name = "Level", .flags = Flags::Public}}};
  for (size_t i = 1; i < properties; ++i) {
    spec.properties.push_back({.name = fmt::format("Property{}", i), .type = mix[i % mix.size()]});
  }
  for (size_t i = 0; i < records; ++i) {
    spec.records.push_back({.name = i == 0 ? "Inventory" : fmt::format("Record{}", i),
                            .capacity = 512,
                            .columns = {{"ConfigID", Type::String}, {"ItemCount", Type::Int}}});
  }
  return spec;
}

Declarations declarations(const std::string& noahgameframe) {
  if (noahgameframe.empty()) {
    Declarations all{.classes = {stand_in("NPC", 73, 2), stand_in("Player", 77, 6)},
                     .elements = {{"NPC001", "NPC"}}};
    for (const FieldSpec& field : all.classes[0].properties) {
      if (field.type == Type::String)
        all.elements[0].values.emplace_back(field.name, "some/asset/path");
    }
    return all;
  }
  Problems problems;
  Declarations all = read_game_data(noahgameframe + "/NFDataCfg", problems);
  if (!problems.errors().empty()) throw Error("{}", problems.as_failure().message);
  return all;
}

/// Keeps each benchmark's time in nanoseconds.
class Collector : public benchmark::BenchmarkReporter {
 public:
  explicit Collector(Figures& figures) : figures_(figures) {}

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) figures_[run.benchmark_name()] = run.GetAdjustedCPUTime();
  }

 private:
  Figures& figures_;
};

template <class Body>
void add(const char* name, Body body) {
  benchmark::RegisterBenchmark(name, [body](benchmark::State& state) {
    int64_t turn = 0;
    for ([[maybe_unused]] auto iteration : state) body(++turn);
  });
}

template <class Source>
size_t bytes_per_object(const Registry& registry, const Source& source) {
  constexpr size_t count = 10'000;
  const auto allocated = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };

  const size_t before = allocated();
  Objects objects(registry, IdSource(1));
  for (size_t i = 0; i < count; ++i) objects.create(source).set(npc_level, 2);
  objects.end_tick();
  return (allocated() - before) / count;
}

}  // namespace

Figures core(const Options& /*options*/) {
  const std::string noahgameframe = process_environment()["NOAHGAMEFRAME_DATA"];
  const auto registry = Registry::build(declarations(noahgameframe));
  const Element& prototype = registry->element("NPC001");
  Objects objects(*registry, IdSource(1));
  Object& npc = objects.create(prototype);
  Object& player = objects.create(registry->class_named("Player"));
  const Row row = player.record(inventory).add();

  int64_t sum = 0;
  const auto observer = [&sum](Object&, int64_t before, int64_t now) { sum += now - before; };
  objects.observe(npc_level, observer);
  int64_t plain_field = 0;
  std::function<void(Object&, int64_t, int64_t)> plain_observer = observer;

  add("plain_write_and_call_ns", [&](int64_t turn) {
    benchmark::DoNotOptimize(&plain_observer);
    benchmark::DoNotOptimize(&plain_field);
    plain_observer(npc, std::exchange(plain_field, turn), turn);
  });
  add("set_observed_ns", [&](int64_t turn) { npc.set(npc_level, turn); });
  add("set_unobserved_ns", [&](int64_t turn) {
    player.set(npc_level, turn);
    benchmark::ClobberMemory();
  });
  add("set_by_name_ns", [&](int64_t turn) { player.set("Level", turn); });
  add("get_ns", [&](int64_t /*turn*/) { benchmark::DoNotOptimize(npc.get(npc_level)); });
  add("record_cell_ns", [&](int64_t turn) { row.set(item_count, turn); });
  add("create_and_destroy_ns", [&](int64_t turn) {
    objects.create(prototype).destroy();
    if (turn % 100 == 0) objects.end_tick();
  });

  Figures figures{{"classes", noahgameframe.empty() ? "stand-ins" : "NoahGameFrame's"}};
  Collector collector(figures);
  benchmark::RunSpecifiedBenchmarks(&collector);
  benchmark::ClearRegisteredBenchmarks();
  benchmark::DoNotOptimize(sum);

  figures["set_over_plain"] =
      figures["set_observed_ns"].get<double>() / figures["plain_write_and_call_ns"].get<double>();
  figures["npc_bytes"] = bytes_per_object(*registry, prototype);
  figures["player_bytes"] = bytes_per_object(*registry, player.type());
  return figures;
}

}  // namespace throng::bench
