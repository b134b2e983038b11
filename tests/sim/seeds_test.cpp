#include "throng/runtime/folders.hpp"

#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

Ran simulate(const std::string& seeds) {
  return run({program_folder() / "throng-sim", "--seeds", seeds});
}

TEST_CASE("the first hundred seeds keep every promise") {
  const Ran ran = simulate(GENERATE("1-25", "26-50", "51-75", "76-100"));
  INFO(ran.output);
  CHECK(ran.status == 0);
}

TEST_CASE("a seed replays exactly, and another differs") {
  const auto digest = [](const std::string& seeds) {
    const std::string output = simulate(seeds).output;
    return output.substr(output.rfind("digest"));
  };
  CHECK(digest("201-203") == digest("201-203"));
  CHECK(digest("201") != digest("202"));
}

TEST_CASE("a bad range of seeds is wrong usage") {
  CHECK(simulate(GENERATE("9-1", "x", "1-2-3", "1-")).status == 2);
}

}  // namespace
}  // namespace throng::test
