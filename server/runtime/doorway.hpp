#pragma once

#include <map>

#include "throng/net/pages.hpp"
#include "throng/runtime/host.hpp"
#include "throng/runtime/settings.hpp"

#include "client.pb.h"

namespace throng {

/// The certificate that the settings name, or null if they name none. Throws if it is unusable.
Tls::Shared server_tls(const Settings& settings);

/// What counts as one client's address: an IPv4 address, or an IPv6 network of 64 bits.
std::string address_group(const std::string& ip);

/// What login and gates share as places that the public connects to: TLS, WebSocket, the PROXY
/// protocol, a limit on connections from one address, and a reason with every close.
class Doorway {
 public:
  /// Starts listening. Throws if it cannot.
  Doorway(Host& host, const Settings& settings, Network& network, const Address& address,
          LinkLimits limits, LinkHandler& handler, Pages pages = {});

  /// For `on_open`. If it returns false, it has turned the link away.
  [[nodiscard]] bool let_in(LinkId link, const std::string& peer);

  /// The `address_group` of a link that was let in.
  const std::string& address_of(LinkId link) const { return links_.at(link)->first; }

  void turn_away(LinkId link, wire::Problem reason);

 private:
  using Counts = std::map<std::string, int64_t>;

  Metrics& metrics_;
  Network& network_;
  int64_t most_per_address_;
  Counts counts_;
  std::map<LinkId, Counts::iterator> links_;
};

}  // namespace throng
