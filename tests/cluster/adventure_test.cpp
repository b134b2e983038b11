#include "throng/bots/adventurers.hpp"
#include "throng/data/object_json.hpp"
#include "throng/data/value_json.hpp"

#include "cluster/player.hpp"
#include "cluster/stored_cluster.hpp"
#include "demo.pb.h"
#include "support/catch.hpp"

namespace throng::test {
namespace {

/// The sample game on two games, MariaDB and Redis. A GM does the walking.
struct Adventure : StoredCluster {
  Adventure() : StoredCluster(Cluster::Game::Sample) {}

  template <class Request>
  static std::string ask(Player& player, const Request& request) {
    return outcome(player.await([&](auto done) { player.client.call(request, done); }).problem);
  }

  template <class Request>
  static std::string ask_about(Player& player, const std::string& item) {
    Request request;
    request.set_item(item);
    return ask(player, request);
  }

  void put(Player& player, Vector3 position) {
    const std::string line =
        fmt::format("set {} Position {}", player.get("Name"), to_string(Value(position)));
    REQUIRE(cluster.gm(line).status == 0);
  }

  Handle go_to(Player& player, const std::string& name) {
    Handle found;
    cluster.wait([&] {
      for (Object* thing : player.client.world().objects()) {
        const bool is_dead = thing->is_a("Monster") && thing->get("Health") == Value(int64_t{0});
        if (thing->get(builtin::name) == name && !is_dead) found = *thing;
      }
      return static_cast<bool>(found);
    });
    put(player, found->get(builtin::position));
    return found;
  }

  void kill_and_loot(Player& player, const std::string& name) {
    const Handle monster = go_to(player, name);
    demo::Attack attack;
    attack.set_target(to_string(monster->id()));
    for (const std::string before = player.get("Experience"); player.get("Experience") == before;) {
      const std::string answer = ask(player, attack);
      if (answer.ends_with("out of reach.")) put(player, monster->get(builtin::position));
      if (answer != "ok") cluster.loop.run_for(200ms);
    }
    go_to(player, "Loot");
    REQUIRE(ask(player, demo::Gather()) == "ok");
  }

  void take_portal(Player& player, const std::string& portal, const std::string& scene) {
    go_to(player, portal);
    REQUIRE(ask(player, demo::Enter()) == "ok");
    cluster.wait(
        [&] { return player.client.arrival().scene.starts_with(scene) && player.client.player(); });
  }

  void send_to_field(Player& player) {
    REQUIRE(cluster.gm(fmt::format("teleport {} Field", player.get("Name"))).status == 0);
    player.arrive("Field");
  }

  void sell_bread(Player& seller, Player& buyer) {
    std::optional<demo::Offered> offered;
    buyer.client.on<demo::Offered>([&](const demo::Offered& event, Object*) { offered = event; });
    demo::Offer offer;
    offer.set_partner(to_string(buyer.id()));
    offer.mutable_give()->set_item("Bread");
    offer.mutable_give()->set_count(2);
    offer.mutable_take()->set_gold(7);
    REQUIRE(ask(seller, offer) == "ok");
    cluster.wait([&] { return offered.has_value(); });

    demo::Accept accept;
    accept.set_from(offered->from());
    accept.set_number(offered->number());
    REQUIRE(ask(buyer, accept) == "ok");
  }

  std::string game_with(const std::string& name) {
    for (const Json& row : parse_json(cluster.gm("players", {"--json"}).output).or_throw()) {
      if (row["name"] == name) return row["game"];
    }
    return {};
  }

  /// All that its client has of it, but for what heals and moves.
  static Json belongings(const Player& player) {
    Json all = parse_json(to_json(player.self())).or_throw();
    for (const char* name : {"Health", "Position"}) all["properties"].erase(name);
    return all;
  }
};

TEST_CASE_METHOD(Adventure, "buy, trade, kill, loot, level up, see the crypt, and keep it all") {
  cluster.folder.edit("config/elements/Monster.xml", R"(Experience="25")", R"(Experience="50")");
  cluster.folder.edit("config/elements/Monster.xml", R"(DropChance="0.7")", "");
  REQUIRE(cluster.gm("reload").status == 0);
  Player ann(cluster, "Ann");
  Player bob(cluster, "Bob");

  for (const auto& [merchant, item] : {std::pair("Smith", "Dagger"), {"Grocer", "Whistle"}}) {
    go_to(ann, merchant);
    CHECK(ask_about<demo::Buy>(ann, item) == "ok");
    CHECK(ask_about<demo::Use>(ann, item) == "ok");
  }
  sell_bread(ann, bob);
  CHECK(bob.get("Gold") == "93");

  take_portal(ann, "To the field", "Field");
  kill_and_loot(ann, "Boar");
  kill_and_loot(ann, "Boar");
  CHECK(ann.get("Level") == "2");
  CHECK(ann.get("Gold") == std::to_string(100 - 40 - 30 + 7 + (2 * 4) + 50));

  // An instance goes to the game with fewest of the gate's clients. So all stand in the field,
  // and Ann has company on whichever gate she uses.
  send_to_field(bob);
  std::deque<Player> crowd;
  while (cluster.metric("gate-1", "clients") < 2 || cluster.metric("gate-2", "clients") < 2) {
    REQUIRE(crowd.size() < 20);
    send_to_field(crowd.emplace_back(cluster, fmt::format("Guest{}", crowd.size())));
  }
  put(ann, {26, 0, -20});
  take_portal(ann, "To the crypt", "Crypt#");
  CHECK(game_with("Ann") != cluster.game_of("Field"));
  kill_and_loot(ann, "Skeleton");
  take_portal(ann, "To the field", "Field");
  CHECK(game_with("Ann") == cluster.game_of("Field"));

  const Json before = belongings(ann);
  CHECK(before["properties"]["Attack"] == 6 + (2 * 2) + 6);
  CHECK(before["records"]["Bag"].size() == 4);
  CHECK(before["children"][0]["properties"]["Kills"] == 3);

  REQUIRE(cluster.stop() == 0);
  cluster.start();
  const Player again(cluster, "Ann");
  CHECK(again.client.arrival().scene == "Field");
  CHECK(belongings(again) == before);
}

TEST_CASE_METHOD(Adventure, "a move through a wall is corrected") {
  Player ann(cluster, "Ann");
  put(ann, {-7, 0, -8});
  cluster.wait([&] { return ann.corrections.back() == Vector3{-7, 0, -8}; });
  ann.corrections.clear();

  ann.client.move({-7, 0, -2});
  cluster.wait([&] { return !ann.corrections.empty(); });
  ann.client.move({-5, 0, -8});
  cluster.wait([&] { return ann.self().get(builtin::position).x > -6; });
  CHECK(ann.corrections == std::vector{Vector3{-7, 0, -8}});
}

TEST_CASE_METHOD(Adventure, "bots play every part of the sample game") {
  Swarm swarm(cluster.loop, bots(30));
  const Adventurers adventurers(cluster.loop, swarm);
  const auto left_to_do = [&] {
    std::string deeds;
    for (const auto& [deed, count] : adventurers.tally()) deeds += count == 0 ? deed + ' ' : "";
    return deeds;
  };

  cluster.loop.run_until([&] { return left_to_do() == "failed_rules "; }, 5min);
  CHECK(left_to_do() == "failed_rules ");
  CHECK(!cluster.has_logged("failed on"));
}

}  // namespace
}  // namespace throng::test
