#include <clocale>
#include <csignal>
#include <iostream>
#include <thread>

#include <editline/readline.h>
#include <unistd.h>

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"
#include "throng/gm/line.hpp"
#include "throng/runtime/run_folder.hpp"
#include "throng/runtime/secrets.hpp"

#include "commands.hpp"
#include "gm_client.hpp"
#include "gm_tables.hpp"
#include "realm.hpp"

namespace throng::cli {
namespace {

constexpr Duration watch_period = 200ms;

// Signal handlers and libedit's callbacks take no context.
volatile std::sig_atomic_t interrupted = 0;
GmClient* completing_client = nullptr;

GmClient::Options connection_for(const GmOptions& options) {
  Environment environment = process_environment();
  GmClient::Options connection{options.url, std::string(trim(environment["THRONG_GM_KEY"])),
                               options.authorities};
  if (!options.key.empty()) connection.key = options.key;
  if (options.url.empty()) {
    auto running = RunFolder(options.data).console_url();
    const bool is_beside_world = !running && environment.contains("THRONG_GM_BIND");
    connection.url = is_beside_world ? settings_for({.data = options.data}).local_console_url()
                                     : std::move(running).or_throw();
    if (connection.key.empty()) connection.key = read_gm_key(options.data).or_throw();

    // It is this very machine, under an address that the certificate does not name.
    connection.checks_certificate = false;
  }
  if (connection.key.empty()) throw Error("put an operator's key in THRONG_GM_KEY");
  return connection;
}

class Terminal {
 public:
  explicit Terminal(const GmOptions& options)
      : client_(connection_for(options)), json_(options.json) {}

  GmClient& client() { return client_; }

  /// Says whether it succeeded.
  bool obey(std::string line) {
    std::string_view rest = line;
    const auto verb = gm::take_word(rest);
    const auto is = [&](std::string_view name) { return verb && equal_ignoring_case(*verb, name); };
    if (is("watch")) return watch(line);

    if (is("restore") && gm::take_word(rest) && rest.starts_with('@')) {
      const auto text = read_text_file(rest.substr(1));
      if (!text) return show(failure("{} {}", rest.substr(1), text.error()), false);
      line = line.substr(0, rest.data() - line.data()) + *text;
    }
    return show(client_.run(line), is("export"));
  }

 private:
  bool show(const Result<gm::Json>& answer, bool as_json) const {
    if (!answer) {
      for (const auto line : split(answer.error(), "\n"))
        fmt::print(stderr, "{}\n", printable(line));
      return false;
    }
    // In ASCII, because JSON leaves some control characters as they are.
    fmt::print("{}", json_ || as_json ? answer->dump(json_ ? -1 : 2, ' ', true) + '\n'
                                      : as_tables(*answer));
    std::ignore = std::fflush(stdout);
    return true;
  }

  /// Until Ctrl-C.
  bool watch(const std::string& line) {
    interrupted = 0;
    const auto usual = std::signal(SIGINT, [](int /*signal*/) { interrupted = 1; });
    bool succeeds = true;
    for (gm::Json last; succeeds && interrupted == 0; std::this_thread::sleep_for(watch_period)) {
      const auto answer = client_.run(line);
      if (!answer || std::exchange(last, *answer) != *answer) succeeds = show(answer, false);
    }
    std::ignore = std::signal(SIGINT, usual);
    return succeeds;
  }

  GmClient client_;
  bool json_;
};

/// libedit asks for one match after another, and frees each.
char* next_completion(const char* /*text*/, int count_so_far) {
  static gm::Json matches;
  if (count_so_far == 0) {
    const std::string line(rl_line_buffer, rl_point);
    const auto answer = completing_client->complete(line);
    matches = answer ? *answer : gm::Json::array();
  }
  if (static_cast<size_t>(count_so_far) >= matches.size()) return nullptr;
  return strdup(printable(matches[count_so_far].get<std::string>()).c_str());
}

void converse(Terminal& terminal) {
  std::ignore = std::setlocale(LC_CTYPE, "");
  const std::string history = process_environment()["HOME"] + "/.throng_gm_history";
  completing_client = &terminal.client();
  rl_basic_word_break_characters = " ";
  rl_attempted_completion_function = [](const char* text, int /*start*/, int /*end*/) {
    rl_attempted_completion_over = 1;
    return rl_completion_matches(text, next_completion);
  };
  stifle_history(1000);
  read_history(history.c_str());

  fmt::print("Type help for the commands. Tab completes, and Ctrl-D ends.\n");
  while (const std::unique_ptr<char, void (*)(void*)> typed{readline("gm> "), std::free}) {
    const std::string line(trim(typed.get()));
    if (line == "exit" || line == "quit") return;
    if (line.empty()) continue;
    add_history(line.c_str());
    write_history(history.c_str());
    terminal.obey(line);
  }
  fmt::print("\n");
}

}  // namespace

int console(const GmOptions& options) {
  Terminal terminal(options);
  if (!options.commands.empty()) {
    return std::ranges::all_of(options.commands,
                               [&](const auto& line) { return terminal.obey(line); })
               ? 0
               : 1;
  }
  if (isatty(STDIN_FILENO) == 1) {
    terminal.client().run("status").or_throw();
    converse(terminal);
    return 0;
  }

  for (std::string line; std::getline(std::cin, line);) {
    if (!trim(line).empty() && !terminal.obey(line)) return 1;
  }
  return 0;
}

}  // namespace throng::cli
