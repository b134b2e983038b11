#pragma once

#include <functional>
#include <string>

#include "throng/net/network.hpp"

namespace throng::test {

/// A realm that a Player can join: real processes, or simulated ones.
class Testbed {
 public:
  virtual ~Testbed() = default;

  virtual Network& network_for_client() = 0;
  virtual Address login() const = 0;
  virtual std::string token_for(const std::string& account) const = 0;

  /// Runs the clients until `condition` holds, and fails the test with the log if it never does.
  virtual void wait(const std::function<bool()>& condition) = 0;

  Tls::Shared tls;  ///< For new Players.
};

}  // namespace throng::test
