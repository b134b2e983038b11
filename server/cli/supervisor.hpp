#pragma once

#include <list>
#include <memory>
#include <string>

#include "throng/runtime/child_process.hpp"
#include "throng/runtime/run_folder.hpp"

namespace throng::cli {

/// Runs a set of processes, keeps their pid files, and restarts any that dies. Only one can use a
/// data folder at a time.
class Supervisor {
 public:
  /// Throws an Error if the folder is in use or cannot be written.
  explicit Supervisor(RunFolder folder);
  Supervisor(const Supervisor&) = delete;
  ~Supervisor();

  void start(const std::string& name, ChildProcess::Launch launch);

  /// Whether each has created its ready file.
  bool all_ready() const;

  /// The name of a process that has ended, if any has.
  std::optional<std::string> find_ended();
  void restart_ended();
  bool has_ended(const std::string& name);

  /// Stops them all, killing any that outlasts `grace`. Says whether every one stopped cleanly.
  bool stop(Duration grace);

  /// Stops one for good, however it ends.
  void dismiss(const std::string& name);

 private:
  struct Member {
    std::string name;
    ChildProcess::Launch launch;
    std::unique_ptr<ChildProcess> process;
    Time started;
  };

  void launch(Member& member);
  void remove_files();

  RunFolder folder_;
  int lock_;
  std::list<Member> members_;
};

}  // namespace throng::cli
