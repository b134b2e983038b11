#include "throng/runtime/system_host.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include <pthread.h>

#include "throng/runtime/crypto.hpp"

namespace throng {
namespace {

/// Each password that is being hashed takes 19 MiB.
constexpr unsigned most_low_threads = 8;

class WorkerThreads : public Worker {
 public:
  WorkerThreads(EventLoop& loop, Priority priority) : loop_(loop), priority_(priority) {
    const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 1U, most_low_threads);
    threads_.resize(priority == Priority::Low ? cores : 1);
    for (std::jthread& thread : threads_) {
      thread = std::jthread([this](const std::stop_token& stop) { work(stop); });
    }
  }

  void post(Job job) override {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    wake_.notify_one();
  }

 private:
  void work(const std::stop_token& stop) {
    // The scheduler counts a core that runs only such threads as idle, and takes it back at once.
    const sched_param none{};
    if (priority_ == Priority::Low) pthread_setschedparam(pthread_self(), SCHED_IDLE, &none);

    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [&] { return !jobs_.empty(); }) && !stop.stop_requested()) {
      auto job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      loop_.post(std::exchange(job, nullptr)());
      lock.lock();
    }
  }

  EventLoop& loop_;
  Priority priority_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<Job> jobs_;
  std::vector<std::jthread> threads_;
};

}  // namespace

uint64_t SystemHost::random() {
  return crypto::random_number();
}

std::unique_ptr<Worker> SystemHost::start_worker(Worker::Priority priority) {
  return std::make_unique<WorkerThreads>(loop_, priority);
}

}  // namespace throng
