#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "throng/core/time.hpp"

namespace prometheus {
class Counter;
class Histogram;
class Registry;
}  // namespace prometheus

namespace throng {

/// One process's figures, for Prometheus. Every name gets the prefix "throng_". All calls come
/// from the service's thread.
class Metrics {
 public:
  using Labels = std::map<std::string, std::string>;

  class Counter {
   public:
    explicit Counter(prometheus::Counter& counter) : counter_(&counter) {}
    void add(size_t amount = 1) const;

   private:
    prometheus::Counter* counter_;
  };

  /// A histogram of durations, from a millisecond to ten seconds.
  class Timing {
   public:
    explicit Timing(prometheus::Histogram& histogram) : histogram_(&histogram) {}
    void add(Duration duration) const;

   private:
    prometheus::Histogram* histogram_;
  };

  Metrics();
  Metrics(const Metrics&) = delete;
  ~Metrics();

  // Asking twice for one name and labels gives the same one.

  Counter counter(const std::string& name, const std::string& help, const Labels& labels = {});
  Timing timing(const std::string& name, const std::string& help);

  /// `read` is called for each scrape, so whatever it reads must last as long as the service.
  void gauge(const std::string& name, const std::string& help, const Labels& labels,
             std::function<size_t()> read);

  void queue(const std::string& name, std::function<size_t()> read) {
    gauge("queue_depth", "Items that wait in a queue.", {{"queue", name}}, std::move(read));
  }

  /// `reason` comes from a fixed set, such as the names of problem codes.
  void count_refusal(const std::string& reason);

  /// In Prometheus's text format.
  std::string scrape();

 private:
  std::unique_ptr<prometheus::Registry> registry_;
  std::vector<std::function<void()>> readers_;
  std::map<std::string, Counter> refusals_;
};

}  // namespace throng
