#pragma once

#include <functional>

#include "throng/gm/command.hpp"

namespace throng {

/// How a console command ended.
struct GmOutcome {
  static GmOutcome refusal(std::string why, int status = 400) {
    return {.error = std::move(why), .status = status};
  }

  gm::Json result;
  std::string changes;  ///< For the audit log: a JSON object of [old, new] by name, or nothing.
  std::string error;
  int status = 200;  ///< As in HTTP.
};

/// One use of a console command by an operator who has the right to it.
struct GmJob {
  gm::Command command;
  std::string line;  ///< What followed the command's name.
  gm::Arguments arguments;
  std::string operator_name;
  std::function<void(GmOutcome)> done;  ///< To be called once.
};

}  // namespace throng
