#pragma once

#include "cluster/player.hpp"
#include "sim/realm.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace throng::test {

using Lines = std::vector<std::string>;

/// A simulated realm that plays the probe game, for tests that script their own faults. It has two
/// gates and two games: Ann is in Town on one, and Bob in Field on the other.
class Sandbox : public Testbed {
 public:
  explicit Sandbox(uint64_t seed = 1,
                   const std::filesystem::path& data = source_folder() / "tests/cluster/data");

  Network& network_for_client() override;
  Address login() const override { return realm.login(); }
  std::string token_for(const std::string& account) const override {
    return realm.token_for(account);
  }
  void wait(const std::function<bool()>& condition) override;

  /// Simulated time, which costs next to no real time.
  void pass(Duration duration) { realm.timeline.run_for(duration); }
  Time now() const { return realm.timeline.now(); }

  sim::Realm::Process& game_of(const std::string& scene);
  static sim::Machine& machine_of(Player& player);

  /// How many running games hold that object.
  int copies_of(ObjectId id);

  /// The first cell that a query finds, or "none".
  std::string query(const std::string& sql) const;
  std::string stored(ObjectId object, const std::string& property) const;
  bool has_logged(const std::string& text) const;

  sim::Realm realm;

 private:
  int clients_ = 0;

 public:
  Player ann{*this};
  Player bob{*this, wire::NAMED};
};

}  // namespace throng::test
