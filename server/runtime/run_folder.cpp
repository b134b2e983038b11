#include "throng/runtime/run_folder.hpp"

#include "throng/core/value.hpp"
#include "throng/data/files.hpp"

namespace throng {

Result<Address> RunFolder::login_address() const {
  const auto text = read_text_file(login_file());
  if (!text) {
    return failure("no cluster is running in {0}; start one with `throng up --data {0}`",
                   path_.parent_path().string());
  }
  return Address::parse(*text);
}

Result<int> RunFolder::pid(const std::string& process) const {
  const auto text = read_text_file(pid_file(process));
  const auto number = text ? parse_value(*text, Type::Int) : text.failure();
  if (!number) return failure("{}: {}", pid_file(process).string(), number.error());
  return static_cast<int>(std::get<int64_t>(*number));
}

}  // namespace throng
