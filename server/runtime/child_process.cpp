#include "throng/runtime/child_process.hpp"

#include <array>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace throng {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Runs between fork and exec, where nothing may allocate. It writes errno to `report` if it fails.
[[noreturn]] void become(char** arguments, char** environment, const char* output, int report) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::ignore = std::signal(SIGTTOU, SIG_IGN);
  if (*output != '\0') {
    const int file = open(output, O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
  }
  close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
  execvpe(arguments[0], arguments, environment);

  const int cause = errno;
  std::ignore = write(report, &cause, sizeof cause);
  _exit(127);
}

}  // namespace

ChildProcess::ChildProcess(const Launch& launch) {
  Environment merged = launch.environment;
  merged.merge(process_environment());
  std::vector<std::string> variables;
  for (const auto& [name, value] : merged) variables.push_back(fmt::format("{}={}", name, value));
  std::vector<std::string> arguments = launch.arguments;
  auto argument_pointers = pointers_to(arguments);
  auto variable_pointers = pointers_to(variables);

  std::array<int, 2> report{};
  ensure(pipe2(report.data(), O_CLOEXEC) == 0, "a pipe can be made");
  pid_ = fork();
  if (pid_ == 0) {
    become(argument_pointers.data(), variable_pointers.data(), launch.output.c_str(), report[1]);
  }

  int cause = errno;
  close(report[1]);
  const bool failed = pid_ < 0 || TEMP_FAILURE_RETRY(read(report[0], &cause, sizeof cause)) > 0;
  close(report[0]);
  if (!failed) return;

  if (pid_ > 0) waitpid(pid_, nullptr, 0);
  throw Error("cannot start {}: {}", arguments.front(), std::generic_category().message(cause));
}

ChildProcess::~ChildProcess() {
  if (exit_status()) return;
  kill(pid_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
}

void ChildProcess::signal(int number) {
  if (!exit_status()) kill(pid_, number);
}

std::optional<int> ChildProcess::exit_status() {
  int status = 0;
  if (!exit_status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    exit_status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return exit_status_;
}

std::optional<int> ChildProcess::wait(Duration timeout) {
  const Time deadline = Time::clock::now() + timeout;
  while (!exit_status() && Time::clock::now() < deadline) std::this_thread::sleep_for(5ms);
  return exit_status_;
}

}  // namespace throng
