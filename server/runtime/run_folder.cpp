#include "throng/runtime/run_folder.hpp"

#include "throng/core/text.hpp"
#include "throng/core/value.hpp"
#include "throng/data/files.hpp"

namespace throng {

Result<std::string> RunFolder::read_while_up(const std::filesystem::path& file) const {
  const auto text = read_text_file(file);
  if (!text) {
    return failure("no cluster is running in {0}; start one with `throng up --data {0}`",
                   path_.parent_path().string());
  }
  return std::string(trim(*text));
}

Result<Address> RunFolder::login_address() const {
  const auto text = read_while_up(login_file());
  return text ? Address::parse(*text) : text.failure();
}

Result<std::string> RunFolder::console_url() const {
  return read_while_up(console_file());
}

Result<int> RunFolder::pid(const std::string& process) const {
  const auto text = read_text_file(pid_file(process));
  const auto number = text ? parse_value(*text, Type::Int) : text.failure();
  if (!number) return failure("{}: {}", pid_file(process).string(), number.error());
  return static_cast<int>(std::get<int64_t>(*number));
}

}  // namespace throng
