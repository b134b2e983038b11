#include "trial.hpp"

#include "customer.hpp"

namespace throng::sim {
namespace {

constexpr Duration stormy_time = 20s;
constexpr Duration longest_fault = 12s;
constexpr Duration recovery_time = 60s;

enum class Fault : uint8_t {
  Kill,
  Vanish,
  Pause,
  Stop,
  Partition,
  CutLinks,
  CutClient,
  IsolateClient,
  IsolateFromDatabase,
  StopDatabase,
  StopCache,
  FailStatements,
  SlowStores,
  SlowNetwork,
};
constexpr size_t fault_kinds = 14;

class Trial {
 public:
  explicit Trial(uint64_t seed) : realm_(shape(seed)) {
    realm_.longest_restart = dice_.between(200ms, 4s);
    const size_t count = 3 + dice_.below(4);
    for (size_t i = 0; i < count; ++i) {
      customers_.emplace_back(realm_, auditor_, fmt::format("Customer{}", i),
                              fmt::format("client-{}", i));
    }
    // One more on the first one's account, so that logins race.
    if (dice_.chance(0.3)) rival_.emplace(realm_, auditor_, "Customer0", "rival");

    // A few kinds in each trial find more than all kinds in every one.
    for (size_t left = 1 + dice_.below(6); left > 0; --left) {
      faults_.push_back(static_cast<Fault>(dice_.below(fault_kinds)));
    }
  }

  Verdict run() {
    storm();
    if (auditor_.breach().empty()) calm();
    if (auditor_.breach().empty() && !realm_.shut_down()) auditor_.fail("the stop was not clean");

    Verdict verdict{auditor_.breach(), realm_.log_text, realm_.fabric.digest, fault_count_};
    verdict.commits = auditor_.commits();
    verdict.ambiguous_commits = realm_.stores.ambiguous_commits;
    for (const Customer& customer : customers_) {
      verdict.deeds += customer.deeds_done();
      verdict.resumes += customer.resumes();
    }
    return verdict;
  }

 private:
  static Realm::Options shape(uint64_t seed) {
    Realm::Options options{seed, THRONG_BANK_DATA, static_cast<int>(1 + (seed % 2)),
                           static_cast<int>(seed % 7 == 0 ? 1 : 2 + (seed / 2 % 2))};
    options.settings.resume_seconds = seed % 5 == 0 ? 2 : 30;
    options.settings.drain_seconds = 3;
    return options;
  }

  void storm() {
    const Duration longest_lull = dice_.between(1s, 8s);
    for (const Time end = dice_.now() + stormy_time;
         dice_.now() < end && auditor_.breach().empty();) {
      dice_.run_for(dice_.between({}, longest_lull));
      strike(dice_.pick(faults_),
             dice_.chance(0.5) ? dice_.between(10ms, 1s) : dice_.between(4s, longest_fault));
    }
  }

  /// Half of all blows fall on a game.
  Realm::Process& pick_victim() {
    auto& processes = realm_.processes();
    Realm::Process* victim = &dice_.pick(processes);
    if (!victim->name.starts_with("game")) victim = &dice_.pick(processes);
    return *victim;
  }

  /// Sets something for a while.
  template <class T>
  void disturb(T& setting, T value, T usual, Duration duration) {
    setting = value;
    dice_.after(duration, [&setting, usual] { setting = usual; });
  }

  void strike(Fault fault, Duration duration) {
    Realm::Process& victim = pick_victim();
    if (!victim.running()) return;
    const std::string& other = dice_.pick(realm_.processes()).name;
    Machine& client = dice_.pick(customers_).machine();
    Fabric& fabric = realm_.fabric;
    FallibleStores& stores = realm_.stores;

    ++fault_count_;
    last_fault_ends_ = std::max(last_fault_ends_, dice_.now() + duration);
    log::info("fault {} for {:.3f} s, on {}, {} or {}", static_cast<int>(fault),
              Seconds(duration).count(), victim.name, other, client.name());
    switch (fault) {
      case Fault::Kill: return realm_.kill(victim);
      case Fault::Vanish: return realm_.kill(victim, true);
      case Fault::Pause: return victim.machine->pause(duration);
      case Fault::Stop: return Realm::stop(victim);
      case Fault::Partition: return fabric.partition(victim.name, other, duration);
      case Fault::CutLinks: return victim.machine->cut_links(other);
      case Fault::CutClient: return client.cut_links();
      case Fault::IsolateClient: return fabric.partition(client.name(), "gate-1", duration);
      case Fault::IsolateFromDatabase:
        return fabric.partition(victim.name, FallibleStores::database_name, duration);
      case Fault::StopDatabase: return stores.stop_database(duration);
      case Fault::StopCache: return stores.stop_cache(duration);
      case Fault::FailStatements:
        disturb(stores.failure_share, 0.03, 0.0, duration);
        return disturb(stores.ambiguous_commit_share, 0.3, 0.0, duration);
      case Fault::SlowStores: return disturb<Duration>(fabric.longest_job, 400ms, 3ms, duration);
      case Fault::SlowNetwork: return disturb<Duration>(fabric.longest_hop, 200ms, 1ms, duration);
    }
  }

  void calm() {
    dice_.run_for(std::max(last_fault_ends_ - dice_.now(), Duration()));
    if (rival_) rival_->go_away();
    for (Customer& customer : customers_) customer.rest();

    // A loss takes up to ten seconds to notice, so for that long a client may be playing a ghost.
    const Time deadline = dice_.now() + recovery_time;
    const Time all_noticed = last_fault_ends_ + 12s;
    for (int quiet_seconds = 0; quiet_seconds < 3 || dice_.now() < all_noticed;) {
      const size_t traffic = realm_.log_text.size() + auditor_.commits();
      dice_.run_for(1s);
      const bool is_quiet =
          traffic == realm_.log_text.size() + auditor_.commits() && still_wrong().empty();
      quiet_seconds = is_quiet ? quiet_seconds + 1 : 0;
      if (dice_.now() >= deadline)
        return auditor_.fail("the realm has not settled" + still_wrong());
    }
    for (Customer& customer : customers_) auditor_.check_view(customer.client());
  }

  std::string still_wrong() const {
    std::string wrong = realm_.ready() ? "" : "; a process is not ready";
    for (const Customer& customer : customers_) {
      if (!customer.playing())
        wrong += fmt::format("; {} is not playing", customer.machine().name());
    }
    return auditor_.undelivered() == 0 ? wrong : wrong + "; mail is waiting";
  }

  Realm realm_;
  Timeline& dice_ = realm_.timeline;
  Auditor auditor_{realm_};
  std::deque<Customer> customers_;
  std::optional<Customer> rival_;
  std::vector<Fault> faults_;
  uint64_t fault_count_ = 0;
  Time last_fault_ends_ = dice_.now();
};

}  // namespace

Verdict run_trial(uint64_t seed) {
  return Trial(seed).run();
}

}  // namespace throng::sim
