#include "throng/net/proxy_header.hpp"

#include "throng/runtime/doorway.hpp"

#include "support/catch.hpp"

namespace throng::test {
namespace {

using namespace std::string_literals;

const std::string version_two = "\r\n\r\n\0\r\nQUIT\n"s;

TEST_CASE("a PROXY header gives the client's address once it is whole") {
  const auto [header, client] = GENERATE(table<std::string, std::string>({
      {"PROXY TCP4 192.0.2.1 192.0.2.9 5 6\r\n", "192.0.2.1"},
      {"PROXY TCP6 2001:DB8:0::1 ::1 5 6\r\n", "2001:db8::1"},
      {"PROXY UNKNOWN\r\n", ""},
      {version_two + "\x21\x11\0\x0f\xc0\0\x02\x01"s + std::string(11, 'x'), "192.0.2.1"},
      {version_two + "\x20\0\0\0"s, ""},
  }));
  for (size_t size = 0; size < header.size(); ++size) {
    REQUIRE(ProxyHeader::parse(header.substr(0, size)).state == ProxyHeader::State::Partial);
  }
  const ProxyHeader whole = ProxyHeader::parse(header + "rest");
  CHECK(whole.size == header.size());
  CHECK(whole.client == client);
}

TEST_CASE("anything else is not a PROXY header") {
  const std::string bytes =
      GENERATE("GET /"s, "PROXY TCP4 nobody 1.1.1.1 5 6\r\n"s, "PROXY \r\n"s,
               "PROXY " + std::string(200, 'x'), version_two + "\x21\x11\0\x02xx"s,
               version_two + "\x31\x11\0\0"s, version_two + "\x21\x11\xff\xff");
  CHECK(ProxyHeader::parse(bytes).state == ProxyHeader::State::Bad);
}

TEST_CASE("one IPv6 network counts as one address, and IPv4 over IPv6 as itself") {
  CHECK(address_group("2001:db8::1") == address_group("2001:db8::ffff:2"));
  CHECK(address_group("2001:db8::1") != address_group("2001:db8:0:1::1"));
  CHECK(address_group("::ffff:192.0.2.1") == "192.0.2.1");
}

}  // namespace
}  // namespace throng::test
