#pragma once

#include <deque>
#include <map>
#include <vector>

#include "throng/runtime/host.hpp"
#include "throng/runtime/settings.hpp"
#include "throng/runtime/tickets.hpp"

#include "cluster.pb.h"

namespace throng {

/// Sends clients that have proved who they are to a gate. While the realm is full they wait in
/// order of arrival, and are told their places. One that is resuming never waits.
class Admissions {
 public:
  Admissions(Host& host, const Settings& settings);

  void take_directory(const wire::Directory& directory);
  bool ready() const { return !gates_.empty() && maintenance_; }

  // Each answers the request, now or later.

  void admit(LinkId link, uint32_t request, const Login& login);
  void readmit(LinkId link, uint32_t request, const Pass& pass);
  void refuse(LinkId link, uint32_t request, const wire::Problem& why);

  bool is_waiting(LinkId link) const { return places_.contains(link); }
  void forget(LinkId link);
  void tick();

 private:
  struct Waiter {
    LinkId link;
    uint32_t request;
    Login login;
  };

  bool has_room() const;
  void send_to_gate(LinkId link, uint32_t request, const Pass& pass);
  void tell_place(LinkId link, size_t place);

  Host& host_;
  const Settings& settings_;
  Metrics::Counter admitted_;
  std::vector<wire::Status> gates_;
  size_t clients_at_gates_ = 0;
  std::deque<Time> recent_;  ///< Tickets whose holders the gates may not have counted yet.
  std::optional<std::string> maintenance_;  ///< Empty for none, once world has said.
  std::map<uint64_t, Waiter> queue_;
  std::map<LinkId, uint64_t> places_;
  uint64_t arrivals_ = 0;
  Time next_announcement_;
};

}  // namespace throng
