#include "throng/net/proxy_header.hpp"

#include <array>

#include <arpa/inet.h>

#include "throng/core/text.hpp"

namespace throng {
namespace {

using State = ProxyHeader::State;

constexpr std::string_view text_signature = "PROXY ";
constexpr std::string_view binary_signature{"\r\n\r\n\0\r\nQUIT\n", 12};
constexpr size_t longest_line = 107;
constexpr size_t binary_preamble = 16;

std::string ip_text(int family, const void* address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(family, address, text.data(), text.size());
}

/// "PROXY TCP4 SOURCE DESTINATION SOURCE-PORT DESTINATION-PORT", or "PROXY UNKNOWN" and anything.
ProxyHeader parse_line(std::string_view bytes) {
  const size_t end = bytes.substr(0, longest_line).find("\r\n");
  if (end == std::string_view::npos)
    return {bytes.size() < longest_line ? State::Partial : State::Bad};

  const auto words = split(bytes.substr(0, end), " ");
  if (words.size() > 1 && words[1] == "UNKNOWN") return {State::Whole, end + 2};
  if (words.size() != 6 || (words[1] != "TCP4" && words[1] != "TCP6")) return {};

  const int family = words[1] == "TCP4" ? AF_INET : AF_INET6;
  in6_addr source{};
  if (inet_pton(family, std::string(words[2]).c_str(), &source) != 1) return {};
  return {State::Whole, end + 2, ip_text(family, &source)};
}

/// After the signature: a version and command, a family and protocol, a length, the addresses.
ProxyHeader parse_binary(std::string_view bytes) {
  constexpr uint8_t local = 0x20;
  constexpr uint8_t proxied = 0x21;
  constexpr uint8_t tcp_over_v4 = 0x11;
  constexpr uint8_t tcp_over_v6 = 0x21;
  if (bytes.size() < binary_preamble) return {State::Partial};

  const auto byte = [&](size_t at) { return static_cast<uint8_t>(bytes[at]); };
  const size_t size = binary_preamble + (byte(14) << 8) + byte(15);
  if (size > ProxyHeader::longest || (byte(12) != local && byte(12) != proxied)) return {};
  if (bytes.size() < size) return {State::Partial};

  const bool is_v4 = byte(13) == tcp_over_v4;
  if (byte(12) == local || (!is_v4 && byte(13) != tcp_over_v6)) return {State::Whole, size};
  if (size < binary_preamble + (is_v4 ? 12 : 36)) return {};
  return {State::Whole, size, ip_text(is_v4 ? AF_INET : AF_INET6, &bytes[binary_preamble])};
}

}  // namespace

ProxyHeader ProxyHeader::parse(std::string_view bytes) {
  if (bytes.starts_with(text_signature)) return parse_line(bytes);
  if (bytes.starts_with(binary_signature)) return parse_binary(bytes);
  const bool may_become_one =
      text_signature.starts_with(bytes) || binary_signature.starts_with(bytes);
  return {may_become_one ? State::Partial : State::Bad};
}

}  // namespace throng
