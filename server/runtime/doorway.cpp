#include "throng/runtime/doorway.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include "throng/net/messages.hpp"

namespace throng {

Tls::Shared server_tls(const Settings& settings) {
  if (settings.tls_certificate.empty()) return nullptr;
  return Tls::for_server(settings.tls_certificate, settings.tls_key).or_throw();
}

std::string address_group(const std::string& ip) {
  in6_addr address{};
  if (inet_pton(AF_INET6, ip.c_str(), &address) != 1) return ip;

  const std::span<const uint8_t> bytes = address.s6_addr;
  if (IN6_IS_ADDR_V4MAPPED(&address)) return fmt::format("{}", fmt::join(bytes.last(4), "."));
  return fmt::format("{:02x}/64", fmt::join(bytes.first(8), ""));
}

Doorway::Doorway(Host& host, const Settings& settings, Network& network, const Address& address,
                 LinkLimits limits, LinkHandler& handler, Pages pages)
    : metrics_(host.metrics),
      network_(network),
      most_per_address_(settings.connections_per_address) {
  const Transport transport{.tls = server_tls(settings),
                            .proxied = settings.proxy_protocol == "on",
                            .pages = std::make_shared<Pages>(std::move(pages))};
  network.listen(address, limits, handler, transport).or_throw();
  metrics_.gauge("connections", "Open connections from clients.", {},
                 [this] { return links_.size(); });
}

bool Doorway::let_in(LinkId link, const std::string& peer) {
  const auto count = counts_.try_emplace(address_group(peer)).first;
  links_.emplace(link, count);
  if (++count->second <= most_per_address_) return true;

  turn_away(link, problem(wire::Problem::TOO_FAST,
                          fmt::format("over {} connections from one address", most_per_address_)));
  return false;
}

void Doorway::turn_away(LinkId link, wire::Problem reason) {
  const auto known = links_.extract(link);
  if (!known) return;
  if (--known.mapped()->second == 0) counts_.erase(known.mapped());

  if (reason.code() != wire::Problem::LEFT) {
    metrics_.count_refusal(wire::Problem::Code_Name(reason.code()));
  }
  network_.send(link, close_frame(std::move(reason)));
  network_.close(link);
}

}  // namespace throng
