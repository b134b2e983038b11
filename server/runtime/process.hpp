#pragma once

#include <functional>
#include <memory>
#include <string>

#include "throng/runtime/host.hpp"
#include "throng/runtime/settings.hpp"

namespace throng {

using ServiceFactory = std::function<std::unique_ptr<Service>(Host&, const Settings&)>;

/// The whole of a server's `main`: reads the command line and the settings, and runs the service
/// until it has stopped. `role` is "login", "gate", "game" or "world".
int run_process(const std::string& role, const std::string& summary, int argc, char** argv,
                const ServiceFactory& make_service);

}  // namespace throng
