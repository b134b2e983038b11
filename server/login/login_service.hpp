#pragma once

#include <map>
#include <vector>

#include "throng/login/passwords.hpp"
#include "throng/runtime/peers.hpp"

namespace throng {

/// Checks a password or a token, and answers with a gate's address and a ticket for it. It holds
/// nothing that another login server would need.
class LoginService : public Service, private Peers::Handler, private LinkHandler {
 public:
  LoginService(Host& host, const Settings& settings, const Stores& stores);

  void tick() override;
  bool ready() const override { return passwords_.ready() && !gates_.empty(); }
  void stop() override { exit_status_ = 0; }
  std::optional<int> exit_status() const override { return exit_status_; }

 private:
  struct Visitor {
    Time deadline;
    int requests = 0;
    int pings = 0;
  };

  void on_message(const Peer& peer, const wire::ClusterMessage& message) override;
  void on_open(LinkId link, const std::string& peer) override;
  void on_frame(LinkId link, std::string_view frame) override;
  void on_close(LinkId link, LinkEnd end, const std::string& detail) override;

  Passwords::Verdict judge_token(const std::string& token) const;
  wire::Reply readmit(const std::string& pass);
  wire::Reply admit(const Passwords::Verdict& verdict, uint64_t lost_gate = 0);
  void dismiss(LinkId link, wire::Problem::Code code, std::string text);

  Host& host_;
  const Settings& settings_;
  Peers peers_;
  std::vector<wire::Status> gates_;
  std::map<LinkId, Visitor> visitors_;  ///< Ids rise, so the first has the earliest deadline.
  std::optional<int> exit_status_;
  Passwords passwords_;
};

}  // namespace throng
