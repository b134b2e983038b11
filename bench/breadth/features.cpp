// What `bench/run breadth` times. A name ends in its unit: milliseconds, or per cent of a core.

#include "throng/data/files.hpp"
#include "throng/store/stores.hpp"

#include "support/programs.hpp"
#include "support/scratch.hpp"
#include "support/servers.hpp"
#include "trial.hpp"

namespace throng::bench {
namespace {

Stage::Options spread_for(size_t players) {
  return {.width = field_width(players), .field_width = field_width(players)};
}

template <wire::Encoding Encoding, bool UsesTls>
double walking(size_t players) {
  Trial trial({.width = field_width(players), .tls = UsesTls}, players, Encoding);
  trial.skip_decoding();
  trial.swarm.set_walking(true);
  return trial.cpu_percent();
}

double walking_in_browsers(size_t players) {
  Trial trial(
      {.width = field_width(players), .environment = {{"THRONG_CLIENTS_PER_ADDRESS", "9999"}}}, 0);
  const auto log = trial.stage.folder() / "browsers";
  const ChildProcess browsers({{"node", test::source_folder() / "bench/breadth/browsers.mjs",
                                to_string(trial.stage.login()), std::to_string(players)},
                               {{"TOKEN_SECRET", trial.stage.token_secret()}},
                               log});
  trial.wait([&] { return read_text_file(log).or_throw() == "walking\n"; });
  return trial.cpu_percent();
}

/// Each changes a Public string and a row of a Public record once a second.
double scribbling_in_a_crowd(size_t players) {
  Trial trial({.width = 30}, players);
  trial.skip_decoding();
  size_t turn = 0;
  trial.loop.every(10ms, {}, [&] {
    for (size_t index = ++turn % 100; index < players; index += 100) {
      Client& client = trial.swarm.bots()[index].client;
      const std::string text = fmt::format("The hero of day {}", turn);
      client.upload(*client.player(), "Motto", text);
      client.upload(*client.player(), "Badges",
                    RowEdit{RowEdit::Kind::Put, turn % 4, {{0, text}, {1, int64_t{7}}}});
    }
  });
  return trial.cpu_percent();
}

double arriving_at_one_spot(size_t players) {
  Trial trial({.width = 10 * field_width(players)}, players);
  trial.skip_decoding();
  return milliseconds_for([&] {
    trial.gm("send-all Town 0");
    trial.wait([&] { return trial.first().world().size() == players; });
  });
}

double travelling(size_t players) {
  Stage::Options options = spread_for(players);
  options.up_arguments = {"--games", "2"};
  Trial trial(options, players);
  return milliseconds_for([&] {
    trial.gm("send-all Field");
    trial.wait_for_each([](Client& each) { return each.arrival().scene == "Field"; });
  });
}

double draining(size_t players) {
  Stage::Options options = spread_for(players);
  options.up_arguments = {"--games", "2"};
  Trial trial(options, players);
  size_t arrivals = 0;
  for (Swarm::Bot& bot : trial.swarm.bots()) {
    bot.client.on_arrival = [&](const Client::Arrival& /*arrival*/) { ++arrivals; };
  }
  const char* game = trial.stage.game_metric("players") > 0 ? "drain game-1" : "drain game-2";
  return milliseconds_for([&] {
    trial.gm(game);
    trial.wait([&] { return arrivals == players; });
  });
}

double chatting_to_the_realm(size_t players) {
  Trial trial(spread_for(players), players);
  trial.skip_decoding();
  size_t lines = 0;
  trial.first().on_chat = [&](const wire::ChatLine& /*line*/) { ++lines; };
  return milliseconds_for([&] {
    for (Swarm::Bot& bot : trial.swarm.bots()) bot.client.say(wire::REALM, "Hello to you all!");
    trial.wait([&] { return lines == players; });
  });
}

/// Filled and saved, and then loaded by another game.
double keeping_a_record(size_t rows) {
  Trial trial({.up_arguments = {"--games", "2"}}, 1);
  return milliseconds_for([&] {
    trial.gm(fmt::format("fill Bot1 {}", rows));
    trial.gm("send-all Field");
    trial.wait([&] {
      Object* player = trial.first().arrival().scene == "Field" ? trial.first().player() : nullptr;
      return player && player->record("Ledger").size() == rows;
    });
  });
}

double mailing(size_t letters) {
  Trial trial({}, 1);
  const Value gold = static_cast<int64_t>(100 + letters);
  return milliseconds_for([&] {
    trial.gm(fmt::format("post Bot1 {}", letters));
    trial.wait([&] { return trial.first().player()->get("Gold") == gold; });
  });
}

double moving_children(size_t children) {
  Trial trial({}, 1);
  trial.gm(fmt::format("breed Bot1 {}", children));
  return milliseconds_for([&] {
    trial.gm("rehome Bot1");
    trial.wait([&] { return trial.first().player()->children().size() == 1; });
  });
}

void dig(Trial& trial, size_t dungeons) {
  for (size_t dug = 0; dug < dungeons; dug += 500) trial.gm("dig 500");
}

double loading_dungeons(size_t dungeons) {
  Trial trial({.lasting_dungeons = true}, 1);
  return milliseconds_for([&] { dig(trial, dungeons); });
}

double running_dungeons(size_t dungeons) {
  Trial trial({.lasting_dungeons = true}, 1);
  dig(trial, dungeons);
  trial.loop.run_for(3s);
  return trial.cpu_percent();
}

Stage::Options with_herbs(size_t count) {
  return {.width = 2000, .seeds = scattered("Mint", count, 2000)};
}

double updating_in_lua(size_t components) {
  Trial trial(with_herbs(components), 1);
  trial.gm("spin Town");
  return trial.cpu_percent();
}

double reloading(size_t components) {
  Trial trial(with_herbs(components), 1);
  trial.gm("spin Town");
  return milliseconds_for([&] { trial.gm("reload"); });
}

double listing_players(size_t players) {
  Trial trial(spread_for(players), players);
  return milliseconds_for([&] { trial.gm("players"); });
}

double listing_objects(size_t objects) {
  Trial trial(with_herbs(objects), 1);
  return milliseconds_for([&] { trial.gm("objects Town"); });
}

double starting_among_rocks(size_t rocks) {
  const float width = 40 * std::sqrt(static_cast<float>(rocks));
  const Stage::Options options{.width = width, .seeds = scattered("Rock", rocks, width)};
  std::optional<Stage> stage;
  return milliseconds_for([&] { stage.emplace(options); });
}

/// Copies of Bot1's rows, under other ids and names.
void store_characters(const std::string& url, size_t count) {
  const auto sql = test::connect_to(url);
  const std::string copies = fmt::format("seq_1_to_{}", count);
  sql->run(
      "INSERT INTO characters SELECT CONCAT('1-', seq), CONCAT('token:c', seq), 0,"
      " CONCAT('C', seq), CONCAT('c', seq) FROM " +
      copies);
  sql->run(
      "INSERT INTO objects SELECT CONCAT('1-', seq), CONCAT('1-', seq), parent, 0, class,"
      " prototype, scene, 0, 1, CONCAT('C', seq) FROM objects, " +
      copies + " WHERE class = 'Player'");
  sql->run("INSERT INTO fields SELECT CONCAT('1-', seq), 'Gold', -1, '7' FROM " + copies);
}

/// A start, a search, a look at one who is offline, and ten logins.
double using_a_large_database(size_t characters) {
  test::MysqlServer mysql;
  const Stage::Options options{.up_arguments = {"--mysql", mysql.new_database()}};
  std::ignore = Trial(options, 1);
  store_characters(options.up_arguments[1], characters);

  std::optional<Trial> trial;
  return milliseconds_for([&] {
    trial.emplace(options, 10, wire::COMPACT, 0s);
    trial->gm("find C77");
    trial->gm("get C7777 Gold");
  });
}

}  // namespace

std::span<const Feature> features() {
  static constexpr auto all = std::to_array<Feature>({
      {"field_compact_cpu", 150, 10, walking<wire::COMPACT, false>},
      {"field_named_cpu", 150, 10, walking<wire::NAMED, false>},
      {"field_tls_cpu", 150, 10, walking<wire::COMPACT, true>},
      {"field_websocket_cpu", 150, 10, walking_in_browsers},
      {"crowd_strings_and_rows_cpu", 100, 100, scribbling_in_a_crowd},
      {"arrival_at_one_spot_ms", 100, 100, arriving_at_one_spot},
      {"realm_chat_ms", 100, 100, chatting_to_the_realm},
      {"transfers_ms", 100, 10, travelling},
      {"drain_ms", 100, 10, draining},
      {"record_rows_ms", 1000, 10, keeping_a_record},
      {"mail_ms", 1000, 10, mailing},
      {"children_moved_ms", 1000, 10, moving_children},
      {"dungeons_loaded_ms", 500, 10, loading_dungeons},
      {"dungeons_running_cpu", 500, 10, running_dungeons},
      {"lua_components_cpu", 1000, 10, updating_in_lua},
      {"lua_reload_ms", 1000, 10, reloading},
      {"gm_players_ms", 200, 10, listing_players},
      {"gm_objects_ms", 10'000, 10, listing_objects},
      {"start_with_obstacles_ms", 100, 10, starting_among_rocks},
      {"stored_characters_ms", 100'000, 1, using_a_large_database},
  });
  return all;
}

}  // namespace throng::bench
