#include "throng/runtime/system_host.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "throng/runtime/crypto.hpp"

namespace throng {
namespace {

class WorkerThread : public Worker {
 public:
  explicit WorkerThread(EventLoop& loop) : loop_(loop) {}

  void post(std::function<Completion()> job) override {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    wake_.notify_one();
  }

 private:
  void work(const std::stop_token& stop) {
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
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::function<Completion()>> jobs_;
  std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace

uint64_t SystemHost::random() {
  return crypto::random_number();
}

std::unique_ptr<Worker> SystemHost::start_worker() {
  return std::make_unique<WorkerThread>(loop_);
}

}  // namespace throng
