#pragma once

#include <exception>
#include <memory>
#include <type_traits>

#include "throng/core/error.hpp"
#include "throng/runtime/host.hpp"

namespace throng {

/// A worker that owns one blocking resource, such as a database connection, and a bounded queue
/// of jobs for it. Jobs must not touch the service's state: they take copies and return results.
template <class Resource>
class Lane {
 public:
  /// `name` labels its queue in the metrics.
  Lane(Host& host, const std::string& name, std::unique_ptr<Resource> resource, size_t most_jobs,
       Worker::Priority priority = Worker::Priority::Normal)
      : resource_(std::move(resource)),
        worker_(host.start_worker(priority)),
        most_jobs_(most_jobs) {
    host.metrics.queue(name, [this] { return jobs_; });
  }
  Lane(const Lane&) = delete;

  bool idle() const { return jobs_ == 0; }
  bool full() const { return jobs_ >= most_jobs_; }

  /// Calls `job(resource)` on the worker, then `done(Result)` back on the service's thread. What
  /// the job throws becomes a Failure. When the lane is full, `done` gets a Failure at once.
  template <class Job, class Done>
  void run(Job job, Done done) {
    using Returned = std::invoke_result_t<Job&, Resource&>;
    using Outcome = Result<std::conditional_t<std::is_void_v<Returned>, std::monostate, Returned>>;
    if (full()) {
      done(Outcome(Failure{"too much work is waiting"}));
      return;
    }

    ++jobs_;
    worker_->post([this, job = std::move(job), done = std::move(done)]() mutable {
      return [this, outcome = attempt<Outcome>(job), done = std::move(done)]() mutable {
        --jobs_;
        done(std::move(outcome));
      };
    });
  }

 private:
  template <class Outcome, class Job>
  Outcome attempt(Job& job) {
    try {
      if constexpr (std::is_void_v<std::invoke_result_t<Job&, Resource&>>) {
        job(*resource_);
        return {};
      } else {
        return job(*resource_);
      }
    } catch (const std::exception& error) {
      return Failure{error.what()};
    }
  }

  std::unique_ptr<Resource> resource_;
  std::unique_ptr<Worker> worker_;  // Declared after the resource, so that it stops first.
  size_t most_jobs_;
  size_t jobs_ = 0;
};

}  // namespace throng
