#include "throng/runtime/system_host.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include <sys/resource.h>
#include <unistd.h>

#include "throng/runtime/crypto.hpp"

namespace throng {
namespace {

class WorkerThread : public Worker {
 public:
  WorkerThread(EventLoop& loop, Priority priority) : loop_(loop), priority_(priority) {}

  void post(std::function<Completion()> job) override {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    wake_.notify_one();
  }

 private:
  void work(const std::stop_token& stop) {
    // On Linux this is a property of one thread.
    if (priority_ == Priority::Low) setpriority(PRIO_PROCESS, gettid(), PRIO_MAX - 1);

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
  std::deque<std::function<Completion()>> jobs_;
  std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace

uint64_t SystemHost::random() {
  return crypto::random_number();
}

std::unique_ptr<Worker> SystemHost::start_worker(Worker::Priority priority) {
  return std::make_unique<WorkerThread>(loop_, priority);
}

}  // namespace throng
