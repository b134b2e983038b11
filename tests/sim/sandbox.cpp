#include "sim/sandbox.hpp"

#include "throng/rules/game.hpp"

namespace throng::test {

Sandbox::Sandbox(uint64_t seed, const std::filesystem::path& data) : realm({seed, data}) {
  wait([&] { return realm.ready(); });
  ann.join("Ann");
  bob.join("Bob");
  bob.travel("Field");
  REQUIRE(game_of("Town").name != game_of("Field").name);
}

Network& Sandbox::network_for_client() {
  return realm.add_machine(fmt::format("client-{}", ++clients_));
}

void Sandbox::wait(const std::function<bool()>& condition) {
  if (!realm.timeline.run_until(condition, 2min)) FAIL("waited in vain:\n" << realm.log_text);
}

sim::Realm::Process& Sandbox::game_of(const std::string& scene) {
  wait([&] { return realm.game_of(scene) != nullptr; });
  return *realm.game_of(scene);
}

sim::Machine& Sandbox::machine_of(Player& player) {
  return dynamic_cast<sim::Machine&>(player.network);
}

int Sandbox::copies_of(ObjectId id) {
  return static_cast<int>(std::ranges::count_if(realm.processes(), [&](const auto& process) {
    return process.game && process.game->objects().find(id);
  }));
}

std::string Sandbox::query(const std::string& sql) const {
  const SqlResult found = realm.stores.database().run(sql);
  return found.rows.empty() ? "none" : found.rows[0].text(0);
}

std::string Sandbox::stored(ObjectId object, const std::string& property) const {
  return query(fmt::format("SELECT value FROM fields WHERE object = '{}' AND name = '{}'",
                           to_string(object), property));
}

bool Sandbox::has_logged(const std::string& text) const {
  return realm.log_text.contains(text);
}

}  // namespace throng::test
