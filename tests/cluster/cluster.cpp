#include "cluster/cluster.hpp"

#include <csignal>

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"
#include "throng/runtime/folders.hpp"
#include "throng/runtime/secrets.hpp"
#include "throng/runtime/tokens.hpp"

#include "support/catch.hpp"

namespace throng::test {

Cluster::Cluster(Game game) {
  folder.copy(game == Game::Probe ? "tests/cluster/data" : "config", "config");
  if (game == Game::Probe) options = {"--game-program", program_folder() / "probe-game"};
}

Cluster::~Cluster() {
  if (up_) {
    up_->signal(SIGTERM);
    up_->wait(patience);
  }
  // A process that died is restarted, and the test might pass without this.
  for (const char* sign :
       {"Sanitizer", "runtime error", "broken invariant", "status 134", "status 139"}) {
    if (has_logged(sign)) FAIL_CHECK("a process crashed:\n" << log());
  }
}

void Cluster::launch() {
  std::vector<std::string> arguments{program_folder() / "throng",
                                     "up",
                                     "--config",
                                     folder / "config",
                                     "--data",
                                     folder / "data",
                                     "--port-base",
                                     std::to_string(port_base)};
  arguments.append_range(options);
  up_.emplace(ChildProcess::Launch{arguments, environment, folder / "log"});
}

void Cluster::start() {
  launch();
  wait([&] { return exists(run_.login_file()) || up_->exit_status(); });
  if (!exists(run_.login_file())) FAIL("the cluster did not start:\n" << log());
}

void Cluster::begin_stop() {
  if (up_) up_->signal(SIGTERM);
}

int Cluster::stop() {
  begin_stop();
  return wait_for_exit();
}

int Cluster::wait_for_exit() {
  wait([&] { return !up_ || up_->exit_status(); });
  return up_ ? up_->exit_status().value_or(-1) : -1;
}

std::string Cluster::token_for(const std::string& account) const {
  return issue_token(read_token_secret(folder / "data").or_throw(), account,
                     WallTime::clock::now() + 1h);
}

std::string Cluster::fetch(const std::string& process, const std::string& path) const {
  return fetch_from(run_.ready_file(process), path);
}

double Cluster::metric(const std::string& process, const std::string& series) const {
  return read_metric(run_.ready_file(process), series);
}

Ran Cluster::gm(const std::string& line, std::vector<std::string> more, const std::string& key) {
  more.insert(more.begin(),
              {program_folder() / "throng", "gm", "--data", folder / "data", "-c", line});
  folder.write("answer", "");
  ChildProcess process({more, {{"THRONG_GM_KEY", key}}, folder / "answer"});
  wait([&] { return process.exit_status().has_value(); });
  return {*process.exit_status(), folder.read("answer")};
}

void Cluster::signal(const std::string& process, int number) const {
  REQUIRE(kill(pid(process), number) == 0);
}

void Cluster::restart(const std::string& process) {
  const int before = pid(process);
  signal(process, SIGKILL);
  wait([&] { return pid(process) != before && exists(run_.ready_file(process)); });
}

std::string Cluster::game_of(const std::string& scene) const {
  const std::string text = log();
  const std::string phrase = fmt::format("placed the scene {} on ", scene);
  const size_t at = text.rfind(phrase);
  REQUIRE(at != std::string::npos);
  return text.substr(at + phrase.size(), text.find('\n', at) - at - phrase.size());
}

void Cluster::wait(const std::function<bool()>& condition) {
  if (!loop.run_until(condition, patience)) FAIL("waited in vain; the log:\n" << log());
}

}  // namespace throng::test
