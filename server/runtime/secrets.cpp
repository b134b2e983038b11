#include "throng/runtime/secrets.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"
#include "throng/runtime/crypto.hpp"

namespace throng {
namespace {

Failure cannot_write(const std::filesystem::path& path, int cause) {
  return failure("{} cannot be written: {}", path.string(), std::generic_category().message(cause));
}

/// Written whole and then linked into place, so that of racing processes one wins and the rest
/// read what it wrote.
Result<> generate(const std::filesystem::path& path) {
  std::string draft = path.string() + ".XXXXXX";
  const int file = mkstemp(draft.data());
  if (file < 0) return cannot_write(path, errno);

  const std::string secret = crypto::random_secret() + '\n';
  const bool done = write(file, secret.data(), secret.size()) == std::ssize(secret) &&
                    fsync(file) == 0 && (link(draft.c_str(), path.c_str()) == 0 || errno == EEXIST);
  const int cause = errno;
  close(file);
  unlink(draft.c_str());
  if (!done) return cannot_write(path, cause);
  return {};
}

Result<std::string> read_secret(const std::filesystem::path& path) {
  const auto text = read_text_file(path);
  if (!text) return failure("{} {}", path.string(), text.error());
  if (trim(*text).size() < shortest_secret) {
    return failure("{} must hold at least {} characters", path.string(), shortest_secret);
  }
  return std::string(trim(*text));
}

}  // namespace

Result<std::string> obtain_secret(const std::filesystem::path& data_folder,
                                  const std::string& name) {
  const auto folder = data_folder / "secrets";
  if (access((folder / name).c_str(), F_OK) != 0) {
    std::error_code status;
    std::filesystem::create_directories(data_folder, status);
    if (status) return cannot_write(data_folder, status.value());
    if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) return cannot_write(folder, errno);
    if (const auto generated = generate(folder / name); !generated) return generated.failure();
  }
  return read_secret(folder / name);
}

Result<> load_secrets(Settings& settings) {
  for (const auto& [name, secret] :
       {std::pair("cluster", &settings.cluster_secret), std::pair("gm", &settings.gm_key),
        std::pair("token", &settings.token_secret)}) {
    if (!secret->empty()) continue;
    const auto stored = obtain_secret(settings.data_folder, name);
    if (!stored) return stored.failure();
    *secret = *stored;
  }
  return {};
}

Result<std::string> read_gm_key(const std::filesystem::path& data_folder) {
  return read_secret(data_folder / "secrets" / "gm");
}

Result<std::string> read_token_secret(const std::filesystem::path& data_folder) {
  return read_secret(data_folder / "secrets" / "token");
}

}  // namespace throng
