#pragma once

#include <map>

#include "throng/login/admissions.hpp"
#include "throng/login/passwords.hpp"
#include "throng/runtime/doorway.hpp"
#include "throng/runtime/peers.hpp"

namespace throng {

/// Checks a password, a token or a pass, and answers with a gate's address and a ticket for it. It
/// holds nothing that another login server would need.
class LoginService : public Service, private Peers::Handler, private LinkHandler {
 public:
  LoginService(Host& host, const Settings& settings, const Stores& stores);

  void tick() override;
  bool ready() const override { return passwords_.ready() && admissions_.ready(); }
  void stop() override { exit_status_ = 0; }
  std::optional<int> exit_status() const override { return exit_status_; }

 private:
  struct Visitor {
    Time deadline;
    int requests = 0;
    Allowance pings;
  };

  void on_message(const Peer& peer, const wire::ClusterMessage& message) override;
  void on_told_to_stop() override { stop(); }
  void on_open(LinkId link, const std::string& peer) override;
  void on_frame(LinkId link, std::string_view frame) override;
  void on_close(LinkId link, LinkEnd end, const std::string& detail) override;

  void take_request(LinkId link, const wire::ClientMessage& message);
  void dismiss(LinkId link, wire::Problem::Code code, std::string text);

  Host& host_;
  const Settings& settings_;
  Peers peers_;
  Doorway doorway_;
  Admissions admissions_{host_, settings_};
  std::map<LinkId, Visitor> visitors_;
  Time next_review_;
  std::optional<int> exit_status_;
  Passwords passwords_;
};

}  // namespace throng
