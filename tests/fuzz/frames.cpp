// What comes first on a connection: a PROXY header, and frames.

#include "throng/net/frames.hpp"

#include "throng/core/error.hpp"
#include "throng/net/proxy_header.hpp"

#include "fuzz.hpp"

void fuzz(std::string_view bytes) {
  using namespace throng;
  const ProxyHeader header = ProxyHeader::parse(bytes);
  ensure(header.size <= bytes.size(), "a header lies within its input");
  ensure(header.state != ProxyHeader::State::Partial || bytes.size() < ProxyHeader::longest,
         "a header is known before its buffer is full");
  bytes.remove_prefix(header.size);

  constexpr size_t largest = 300;
  std::string_view frame;
  Framing framing = Framing::Whole;
  while ((framing = take_frame(bytes, largest, frame)) == Framing::Whole) {
    ensure(frame.size() <= largest && frame.end() == bytes.begin(), "a frame is within the limit");
  }
  ensure(framing == Framing::Oversized || bytes.size() < largest + longest_varint,
         "what is buffered is bounded");
}
