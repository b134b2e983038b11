#pragma once

#include <functional>
#include <iostream>

#include <CLI/CLI.hpp>

namespace throng {

/// Parses the arguments, runs `body`, and returns the exit status: `body`'s own, 1 if anything
/// throws, and 2 for wrong usage.
inline int run_command_line(CLI::App& app, int argc, char** argv,
                            const std::function<int()>& body) {
  try {
    app.parse(argc, argv);
    return body();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace throng
