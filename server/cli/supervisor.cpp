#include "supervisor.hpp"

#include <algorithm>
#include <csignal>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "throng/data/files.hpp"
#include "throng/runtime/log.hpp"

namespace throng::cli {
namespace {

/// So that a process which cannot start does not spin.
constexpr Duration shortest_restart_period = 1s;

int lock_folder(const std::filesystem::path& path) {
  std::error_code status;
  std::filesystem::create_directories(path, status);
  if (status) throw Error("{} cannot be created: {}", path.string(), status.message());

  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) {
    throw Error("{} cannot be opened: {}", path.string(), std::generic_category().message(errno));
  }
  if (flock(folder, LOCK_EX | LOCK_NB) != 0) {
    close(folder);
    throw Error("another `throng up` is using {}; stop it, or give this one its own --data",
                path.parent_path().string());
  }
  return folder;
}

}  // namespace

Supervisor::Supervisor(RunFolder folder)
    : folder_(std::move(folder)), lock_(lock_folder(folder_.path())) {
  remove_files();
}

Supervisor::~Supervisor() {
  members_.clear();
  remove_files();
  close(lock_);
}

void Supervisor::remove_files() {
  std::error_code ignored;
  for (const auto& file : {folder_.login_file(), folder_.console_file(), folder_.certificate_file(),
                           folder_.shutdown_file()}) {
    std::filesystem::remove(file, ignored);
  }
  for (const auto& file : std::filesystem::directory_iterator(folder_.path(), ignored)) {
    const auto kind = file.path().extension();
    if (kind == ".pid" || kind == ".ready") std::filesystem::remove(file, ignored);
  }
}

void Supervisor::start(const std::string& name, ChildProcess::Launch launch) {
  this->launch(members_.emplace_back(name, std::move(launch)));
}

void Supervisor::launch(Member& member) {
  std::error_code ignored;
  std::filesystem::remove(folder_.ready_file(member.name), ignored);
  member.started = Time::clock::now();
  member.process = std::make_unique<ChildProcess>(member.launch);
  write_text_file(folder_.pid_file(member.name), fmt::format("{}\n", member.process->pid()))
      .or_throw();
}

bool Supervisor::all_ready() const {
  return std::ranges::all_of(members_, [&](const Member& member) {
    return std::filesystem::exists(folder_.ready_file(member.name));
  });
}

std::optional<std::string> Supervisor::find_ended() {
  for (Member& member : members_) {
    if (member.process->exit_status()) return member.name;
  }
  return std::nullopt;
}

bool Supervisor::has_ended(const std::string& name) {
  return std::ranges::find(members_, name, &Member::name)->process->exit_status().has_value();
}

void Supervisor::restart_ended() {
  for (Member& member : members_) {
    const auto status = member.process->exit_status();
    if (!status || Time::clock::now() - member.started < shortest_restart_period) continue;

    log::warning("{} ended with status {}; starting it again", member.name, *status);
    try {
      launch(member);
    } catch (const Error& error) {
      log::error("{}", error.what());
    }
  }
}

void Supervisor::dismiss(const std::string& name) {
  members_.remove_if([&](const Member& member) { return member.name == name; });
}

bool Supervisor::stop(Duration grace) {
  // Those that have ended were to be started again, unless an operator has shut the realm down.
  if (!exists(folder_.shutdown_file())) {
    members_.remove_if([](Member& member) { return member.process->exit_status().has_value(); });
  }
  for (Member& member : members_) member.process->signal(SIGTERM);

  const Time deadline = Time::clock::now() + grace;
  bool clean = true;
  for (Member& member : members_) {
    // One that had not started serving yet dies of the signal, with nothing to save.
    const auto status = member.process->wait(deadline - Time::clock::now());
    if (status == 0 || status == 128 + SIGTERM) continue;
    log::error("{} did not stop cleanly: {}", member.name,
               status ? fmt::format("it ended with status {}", *status) : "it took too long");
    clean = false;
  }
  return clean;
}

}  // namespace throng::cli
