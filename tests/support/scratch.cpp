#include "support/scratch.hpp"

#include <arpa/inet.h>
#include <unistd.h>

#include "throng/data/files.hpp"
#include "throng/net/event_loop.hpp"
#include "throng/runtime/crypto.hpp"

namespace throng::test {
namespace {

/// A socket bound to that port, or -1.
int bind_port(uint16_t port) {
  const int file = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (file < 0 || bind(file, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
    return file;
  }
  close(file);
  return -1;
}

}  // namespace

Scratch::Scratch()
    : path_(std::filesystem::temp_directory_path() /
            fmt::format("throng-test-{:x}", crypto::random_number())) {
  std::filesystem::create_directory(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void Scratch::write(const std::string& name, std::string_view text) const {
  write_text_file(path_ / name, text).or_throw();
}

std::string Scratch::read(const std::string& name) const {
  const auto text = read_text_file(path_ / name);
  return text ? *text : "";
}

void Scratch::copy(const std::string& source, const std::string& name) const {
  std::filesystem::copy(source_folder() / source, path_ / name,
                        std::filesystem::copy_options::recursive);
}

void Scratch::edit(const std::string& name, std::string_view before, std::string_view after) const {
  edit_file(path_ / name, before, after);
}

void edit_file(const std::filesystem::path& path, std::string_view before, std::string_view after) {
  std::string text = read_text_file(path).or_throw();
  const size_t at = text.find(before);
  if (at == std::string::npos) throw Error("{} does not contain {}", path.string(), before);
  write_text_file(path, text.replace(at, before.size(), after)).or_throw();
}

std::filesystem::path source_folder() {
  return THRONG_SOURCE;
}

uint16_t free_ports() {
  // Below the range that the system gives to outgoing connections. The port after the sixteen
  // stays bound until this process ends, and so reserves them.
  while (true) {
    const auto base = static_cast<uint16_t>(20000 + (crypto::random_number() % 600 * 20));
    bool all_free = bind_port(base + 16) >= 0;
    for (uint16_t port = base; all_free && port < base + 16; ++port) {
      const int file = bind_port(port);
      all_free = file >= 0 && close(file) == 0;
    }
    if (all_free) return base;
  }
}

bool eventually(const std::function<bool()>& condition) {
  return EventLoop().run_until(condition, patience);
}

}  // namespace throng::test
