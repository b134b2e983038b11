#include "stage.hpp"

#include <csignal>
#include <numbers>
#include <random>

#include <unistd.h>

#include "throng/data/files.hpp"
#include "throng/net/event_loop.hpp"
#include "throng/runtime/folders.hpp"
#include "throng/runtime/run_folder.hpp"
#include "throng/runtime/secrets.hpp"

#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace throng::bench {

uint16_t port_base() {
  return 12000 + (getpid() % 100 * 70);
}

float field_width(size_t players) {
  constexpr float neighbours = 50;
  const float circle = std::numbers::pi_v<float> * view_radius * view_radius;
  return std::sqrt(static_cast<float>(players) * circle / neighbours);
}

std::string seed(std::string_view prototype, Vector3 position) {
  return fmt::format("<Seed ConfigID=\"{}\" X=\"{}\" Z=\"{}\"/>\n", prototype, position.x,
                     position.z);
}

std::string scattered(std::string_view prototype, size_t count, float width) {
  std::mt19937 random(count);
  std::uniform_real_distribution<float> across(-width / 2, width / 2);
  std::string seeds;
  for (size_t i = 0; i < count; ++i) seeds += seed(prototype, {across(random), 0, across(random)});
  return seeds;
}

Seconds enter_all(EventLoop& loop, Swarm& swarm) {
  const Time start = Time::clock::now();
  loop.run_until([&] { return swarm.settled(); }, 10min);
  if (swarm.counts().playing != swarm.bots().size()) {
    throw Error("only {} bots entered: {}", swarm.counts().playing, swarm.counts().last_problem);
  }
  return Time::clock::now() - start;
}

Stage::Stage(const Options& options)
    : folder_(program_folder().parent_path() / fmt::format("bench-{}", getpid())) {
  // Beside the build rather than in /tmp, where a commit might never touch a disk.
  std::filesystem::remove_all(folder_);
  std::filesystem::create_directories(folder_);
  write_game_data(options);

  Environment environment = options.environment;
  if (options.tls) {
    test::make_certificate(folder_ / "config/realm", "IP:127.0.0.1");
    environment["THRONG_TLS_CERTIFICATE"] = "realm.pem";
    environment["THRONG_TLS_KEY"] = "realm.key";
    tls_ = Tls::for_client(folder_ / "config/realm.pem").or_throw();
  }

  std::vector<std::string> arguments{program_folder() / "throng",
                                     "up",
                                     "--config",
                                     folder_ / "config",
                                     "--data",
                                     folder_,
                                     "--port-base",
                                     std::to_string(port_base())};
  arguments.append_range(options.up_arguments);
  up_ =
      std::make_unique<ChildProcess>(ChildProcess::Launch{arguments, environment, folder_ / "log"});

  const auto is_up = [&] { return exists(RunFolder(folder_).login_file()); };
  EventLoop().run_until([&] { return is_up() || up_->exit_status(); }, 60s);
  if (!is_up()) throw Error("the cluster did not start; see {}", (folder_ / "log").string());
}

Stage::~Stage() {
  up_->signal(SIGTERM);
  up_->wait(40s);
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void Stage::write_game_data(const Options& options) const {
  const auto config = folder_ / "config";
  std::filesystem::copy(test::source_folder() / "config", config,
                        std::filesystem::copy_options::recursive);
  write_text_file(config / "scenes/Town.xml", "<XML>" + options.seeds + "</XML>").or_throw();
  write_text_file(config / "scenes/Field.xml", "<XML>" + options.field_seeds + "</XML>").or_throw();

  const auto edit = [&](const char* file, std::string_view before, std::string_view after) {
    test::edit_file(config / file, before, after);
  };
  constexpr std::string_view square = R"(Width="{}" EntryWidth="{}")";
  edit("elements/Scene.xml", fmt::format(square, 90, 4),
       fmt::format(square, options.width, options.width));
  edit("elements/Scene.xml", fmt::format(square, 160, 4),
       fmt::format(square, options.field_width, options.field_width));
  if (options.lossless) edit("classes/Thing.xml", R"( Precision="0.01")", "");
  if (options.lasting_dungeons) edit("scripts/travel.lua", "self.scene:unload()", "return");
  edit("classes/Player.xml", "</Records>", options.player_records + "</Records>");
  write_text_file(config / "scripts/bench.lua", options.script).or_throw();
  if (!options.tallies) return;
  edit("classes/Player.xml", "</Properties>", R"(
    <Property Id="Tally1" Type="int" Private="1" Save="1" Upload="1"/>
    <Property Id="Tally2" Type="int" Private="1" Save="1" Upload="1"/>
  </Properties>)");
}

Address Stage::login() const {
  return RunFolder(folder_).login_address().or_throw();
}

std::string Stage::token_secret() const {
  return read_token_secret(folder_).or_throw();
}

Swarm::Options Stage::bots(size_t count) const {
  return {.login = login(), .count = count, .token_secret = token_secret(), .tls = tls_};
}

double Stage::game_metric(const std::string& series) const {
  return test::read_metric(RunFolder(folder_).ready_file("game-1"), series);
}

std::vector<pid_t> Stage::servers(std::string_view role) const {
  const RunFolder run(folder_);
  std::vector<pid_t> pids;
  for (const auto& file : std::filesystem::directory_iterator(run.path())) {
    const std::string name = file.path().stem();
    if (file.path().extension() == ".pid" && name.starts_with(role)) {
      pids.push_back(run.pid(name).or_throw());
    }
  }
  return pids;
}

}  // namespace throng::bench
