#include "support/programs.hpp"

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"
#include "throng/runtime/folders.hpp"

namespace throng::test {

Ran run(const std::vector<std::string>& arguments, const Environment& environment) {
  const Scratch scratch;
  ChildProcess process({arguments, environment, scratch / "output"});
  const int status = process.wait(2 * patience).value_or(-1);
  return {status, scratch.read("output")};
}

std::string fetch_from(const std::filesystem::path& ready_file, const std::string& path) {
  const std::string address(trim(read_text_file(ready_file).or_throw()));
  return run({"curl", "--silent", "--noproxy", "*", address + path}).output;
}

double read_metric(const std::filesystem::path& ready_file, const std::string& series) {
  const std::string all = fetch_from(ready_file, "/metrics");
  if (all.empty()) throw Error("no metrics came from the address in {}", ready_file.string());
  const std::string start = "\nthrong_" + series + ' ';
  const size_t at = all.find(start);
  return at == std::string::npos ? 0 : std::stod(all.substr(at + start.size()));
}

void make_certificate(const std::filesystem::path& stem, const std::string& names) {
  const Ran made = run({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-subj",
                        "/CN=" + stem.filename().string(), "-addext", "subjectAltName=" + names,
                        "-out", stem.string() + ".pem", "-keyout", stem.string() + ".key"});
  if (made.status != 0) throw Error("openssl made no certificate: {}", made.output);
}

Ran run_throng(std::vector<std::string> arguments, const Environment& environment) {
  arguments.insert(arguments.begin(), program_folder() / "throng");
  return run(arguments, environment);
}

}  // namespace throng::test
