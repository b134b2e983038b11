// A client's decoding of what a server sends, in both encodings. The first byte of each frame picks
// a section, and the rest is its bytes, so the fuzzer need not find protobuf's framing first.

#include "throng/net/frames.hpp"
#include "throng/replication/mirror.hpp"
#include "throng/replication/schema.hpp"

#include "../support/kennel.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view bytes) {
  using namespace throng;
  static const wire::Schema schema = [] {
    Declarations declarations = test::kennel();
    declarations.classes[0].properties[1].precision = 0.01;
    return describe(*Registry::build(declarations));
  }();

  // Kept, because building its classes is slow. A schema empties it.
  static Mirror mirror;
  wire::ServerMessage message;
  *message.mutable_schema() = schema;
  mirror.apply(message).or_throw();

  for (std::string_view frame;
       take_frame(bytes, bytes.size(), frame) == Framing::Whole && !frame.empty();) {
    message.Clear();
    const std::array sections{message.mutable_left(),        message.mutable_changed(),
                              message.mutable_entered(),     message.mutable_own_left(),
                              message.mutable_own_changed(), message.mutable_own_entered()};
    const size_t section = static_cast<uint8_t>(frame[0]) % (sections.size() + 2);
    frame.remove_prefix(1);
    if (section < sections.size()) {
      *sections[section] = frame;
    } else if (section == sections.size() ? !parse(*message.mutable_named(), frame)
                                          : !parse(message, frame)) {
      return;
    }
    if (!mirror.apply(message)) return;
  }
}
