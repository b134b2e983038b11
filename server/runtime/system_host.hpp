#pragma once

#include "throng/net/event_loop.hpp"
#include "throng/runtime/host.hpp"

namespace throng {

/// The real clock, sockets and threads.
class SystemHost : public Host {
 public:
  EventLoop& loop() { return loop_; }

  Time now() const override { return Time::clock::now(); }
  WallTime wall_time() const override { return WallTime::clock::now(); }
  uint64_t random() override;
  Network& network() override { return loop_.network(); }
  Network& paced_network() override { return loop_.paced_network(); }
  void serve_http(const HttpServer::Options& options, HttpHandler handler) override {
    loop_.serve_http(options, std::move(handler)).or_throw();
  }
  std::unique_ptr<Worker> start_worker(Worker::Priority priority) override;

 private:
  EventLoop loop_;
};

}  // namespace throng
