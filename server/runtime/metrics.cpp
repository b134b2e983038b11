#include "throng/runtime/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace throng {
namespace {

template <class Builder>
auto& family(Builder builder, prometheus::Registry& registry, const std::string& name,
             const std::string& help) {
  return builder.Name("throng_" + name).Help(help).Register(registry);
}

}  // namespace

void Metrics::Counter::add(size_t amount) const {
  counter_->Increment(static_cast<double>(amount));
}

void Metrics::Timing::add(Duration duration) const {
  histogram_->Observe(Seconds(duration).count());
}

Metrics::Metrics() : registry_(std::make_unique<prometheus::Registry>()) {}
Metrics::~Metrics() = default;

Metrics::Counter Metrics::counter(const std::string& name, const std::string& help,
                                  const Labels& labels) {
  return Counter(family(prometheus::BuildCounter(), *registry_, name, help).Add(labels));
}

Metrics::Timing Metrics::timing(const std::string& name, const std::string& help) {
  const std::vector bounds{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 10.0};
  return Timing(family(prometheus::BuildHistogram(), *registry_, name, help).Add({}, bounds));
}

void Metrics::gauge(const std::string& name, const std::string& help, const Labels& labels,
                    std::function<size_t()> read) {
  auto& gauge = family(prometheus::BuildGauge(), *registry_, name, help).Add(labels);
  readers_.emplace_back(
      [&gauge, read = std::move(read)] { gauge.Set(static_cast<double>(read())); });
}

void Metrics::count_refusal(const std::string& reason) {
  auto found = refusals_.find(reason);
  if (found == refusals_.end()) {
    const char* help = "Requests refused, moves corrected and connections closed.";
    found = refusals_.emplace(reason, counter("refusals_total", help, {{"reason", reason}})).first;
  }
  found->second.add();
}

std::string Metrics::scrape() {
  for (const auto& read : readers_) read();
  return prometheus::TextSerializer().Serialize(registry_->Collect());
}

}  // namespace throng
