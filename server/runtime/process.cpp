#include "throng/runtime/process.hpp"

#include <csignal>

#include <absl/strings/str_replace.h>
#include <google/protobuf/stubs/logging.h>
#include <sys/utsname.h>

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"
#include "throng/runtime/command_line.hpp"
#include "throng/runtime/log.hpp"
#include "throng/runtime/secrets.hpp"
#include "throng/runtime/system_host.hpp"

namespace throng {
namespace {

struct Options {
  std::string config = "config";
  std::string data = "data";
  std::string name;
  std::string ready_file;
};

std::string host_name() {
  utsname system{};
  uname(&system);
  return system.nodename;
}

HttpResponse report(const std::string& path, Metrics& metrics, bool is_ready) {
  if (path == "/metrics") return {200, metrics.scrape(), "text/plain; version=0.0.4"};
  if (path == "/live") return {200, "live\n"};
  if (path == "/ready")
    return is_ready ? HttpResponse{200, "ready\n"} : HttpResponse{503, "not ready\n"};
  return {404, "try /metrics, /live or /ready\n"};
}

int serve(const Options& options, const ServiceFactory& make_service) {
  Settings settings =
      Settings::load(options.config, options.data, process_environment()).or_throw();
  settings.process_name = options.name;
  log::configure(options.name, settings.log_level, settings.log_format);
  load_secrets(settings).or_throw();

  SystemHost host;
  const auto service = make_service(host, settings);
  bool announced = false;
  bool stopping = false;

  // On the service's own thread, so a process whose tick is stuck is not live.
  Address monitor{settings.metrics_bind, static_cast<uint16_t>(settings.metrics_port)};
  const auto on_request = [&](const HttpRequest& request, const auto& respond) {
    respond(report(request.path, host.metrics, service->ready() && !stopping));
  };
  monitor.port = host.loop().serve_http({monitor}, on_request).or_throw();
  const auto ticks = host.metrics.timing("tick_seconds", "How long each tick takes.");

  host.loop().on_stop_signal([&] {
    if (std::exchange(stopping, true)) return;
    log::info("stopping");
    service->stop();
  });
  host.loop().every(service->schedule().period, service->schedule().phase, [&] {
    const Time start = host.now();
    host.loop().poll_paced();
    service->tick();
    const Duration taken = host.now() - start;
    ticks.add(taken);
    host.tick_time += (taken - host.tick_time) / 16;
    if (announced || !service->ready()) return;

    announced = true;
    log::debug("serving, with metrics at {}", to_string(monitor));
    if (!options.ready_file.empty())
      write_text_file(options.ready_file, to_string(monitor) + '\n').or_throw();
  });
  host.loop().run_while([&] { return !service->exit_status(); });
  return service->exit_status().value_or(1);
}

int start(const Options& options, const ServiceFactory& make_service) {
  // hiredis writes to sockets that may be closed; protobuf would log each bad string from a client.
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  google::protobuf::SetLogHandler(nullptr);
  allow_many_sockets();
  log::configure(options.name, "info", "text");

  try {
    return serve(options, make_service);
  } catch (const std::exception& error) {
    for (const std::string_view line : split(error.what(), "\n")) log::error("{}", line);
    return 1;
  }
}

}  // namespace

int run_process(const std::string& role, const std::string& summary, int argc, char** argv,
                const ServiceFactory& make_service) {
  Options options{.name = role};
  CLI::App app(summary);
  app.option_defaults()->always_capture_default();
  app.add_option("--config", options.config, "The folder with cluster.xml and the game data");
  app.add_option("--data", options.data, "The folder for secrets and the SQLite file");
  app.add_option("--name", options.name,
                 "What logs and the console call this process; %h stands for the host name");
  app.add_option("--ready-file", options.ready_file,
                 "A file for its metrics address, once it can serve");
  app.footer(fmt::format("Example:\n  THRONG_LOG_LEVEL=debug throng-{} --config config", role));
  return run_command_line(app, argc, argv, [&] {
    options.name = absl::StrReplaceAll(options.name, {{"%h", host_name()}});
    return start(options, make_service);
  });
}

}  // namespace throng
