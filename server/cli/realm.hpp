#pragma once

#include "commands.hpp"

/// Which realm a command means, from the options that it shares with `throng up`.
namespace throng::cli {

/// Whether it is the sample game, for want of --config and of a folder called config.
bool means_sample(const UpOptions& options);

/// The options that are settings. They reach the processes through the environment, which other
/// users cannot read, because a URL may hold a password.
Environment settings_from(const UpOptions& options);

/// The settings of the cluster that `throng up` would run with those options.
Settings settings_for(const UpOptions& options);

/// Throws if there is no such database yet.
std::unique_ptr<Sql> connect_to_realm(const Settings& settings);

}  // namespace throng::cli
