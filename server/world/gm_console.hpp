#pragma once

#include "throng/store/stores.hpp"
#include "throng/world/gm_relay.hpp"
#include "throng/world/realm_commands.hpp"

namespace throng {

/// The GM console's HTTP API. Every request carries an operator's key. A command above a viewer's
/// rights is written to the audit log before it runs, and does not run if that fails.
class GmConsole {
 public:
  GmConsole(Host& host, const Settings& settings, const Stores& stores, const RealmControls& realm);

  GmRelay& relay() { return relay_; }
  Lane<Sql>& sql() { return sql_; }

 private:
  using Done = std::function<void(GmOutcome)>;

  struct Caller {
    std::string name;
    gm::Role role;
    std::string address;
  };

  void on_request(const HttpRequest& request, const Done& done);
  void serve(const Caller& caller, const HttpRequest& request, const Done& done);
  void run(const Caller& caller, const std::string& line, const Done& done);
  void run_audited(const Caller& caller, GmJob job);
  void start(const GmJob& job);
  void complete(const Caller& caller, std::string_view line, const Done& done);
  void help(const GmJob& job) const;

  /// World's own, and then the games'.
  std::map<std::string, const gm::Command*> table() const;

  Host& host_;
  const Settings& settings_;
  const Members& members_;
  Lane<Sql> sql_;
  size_t key_checks_ = 0;
  GmRelay relay_;
  RealmCommands commands_{host_, sql_};
};

}  // namespace throng
