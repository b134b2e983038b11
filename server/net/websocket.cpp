#include "throng/net/websocket.hpp"

#include <wslay/wslay.h>

namespace throng {
namespace {

/// Pings and empty frames reach no other limit. Each frame of data forgives one.
constexpr int most_idle_frames = 32;

WebSocket& socket_of(void* self) {
  return *static_cast<WebSocket*>(self);
}

}  // namespace

struct WebSocket::Callbacks {
  static ssize_t read(wslay_event_context* context, uint8_t* to, size_t room, int /*flags*/,
                      void* self) {
    WebSocket& socket = socket_of(self);
    if (socket.input_.empty() || socket.complaint_) {
      wslay_event_set_error(context, WSLAY_ERR_WOULDBLOCK);
      return -1;
    }
    const size_t size = socket.input_.copy(reinterpret_cast<char*>(to), room);
    socket.input_.remove_prefix(size);
    return static_cast<ssize_t>(size);
  }

  static ssize_t write(wslay_event_context* /*context*/, const uint8_t* from, size_t size,
                       int /*flags*/, void* self) {
    socket_of(self).wire_->append(reinterpret_cast<const char*>(from), size);
    return static_cast<ssize_t>(size);
  }

  static void on_frame(wslay_event_context* /*context*/,
                       const wslay_event_on_frame_recv_start_arg* frame, void* self) {
    WebSocket& socket = socket_of(self);
    socket.is_data_ = !wslay_is_ctrl_frame(frame->opcode) && frame->payload_length > 0;
    socket.idle_frames_ = std::max(0, socket.idle_frames_ + (socket.is_data_ ? -1 : 1));
    if (socket.idle_frames_ > most_idle_frames) socket.complaint_ = "too many frames hold no data";
    if (frame->opcode == WSLAY_TEXT_FRAME) socket.complaint_ = "messages must be binary";
  }

  static void on_bytes(wslay_event_context* /*context*/,
                       const wslay_event_on_frame_recv_chunk_arg* chunk, void* self) {
    const WebSocket& socket = socket_of(self);
    if (!socket.is_data_ || socket.complaint_) return;
    socket.plain_->append(reinterpret_cast<const char*>(chunk->data), chunk->data_length);
  }
};

WebSocket::WebSocket() {
  const wslay_event_callbacks callbacks{.recv_callback = Callbacks::read,
                                        .send_callback = Callbacks::write,
                                        .on_frame_recv_start_callback = Callbacks::on_frame,
                                        .on_frame_recv_chunk_callback = Callbacks::on_bytes};
  ensure(wslay_event_context_server_init(&context_, &callbacks, this) == 0, "wslay has memory");
  wslay_event_config_set_no_buffering(context_, 1);
  wslay_event_config_set_max_recv_msg_length(context_, UINT64_MAX);
}

WebSocket::~WebSocket() {
  wslay_event_context_free(context_);
}

// By hand, because wslay would allocate and copy for each client in each tick.
void WebSocket::wrap(std::string_view plain, std::string& wire) {
  const size_t size = plain.size();
  const int length_bytes = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
  wire.push_back('\x82');
  wire.push_back(static_cast<char>(length_bytes == 0 ? size : 126 + (length_bytes / 8)));
  for (int byte = length_bytes - 1; byte >= 0; --byte) {
    wire.push_back(static_cast<char>(size >> (8 * byte)));
  }
  wire += plain;
}

Result<> WebSocket::unwrap(std::string_view bytes, std::string& plain, std::string& wire) {
  input_ = bytes;
  plain_ = &plain;
  wire_ = &wire;

  // It returns whenever a frame is incomplete, though more input may be at hand.
  while (!input_.empty() && !complaint_ && wslay_event_want_read(context_) == 1) {
    if (wslay_event_recv(context_) != 0) break;
  }
  if (complaint_) return failure("WebSocket: {}", complaint_);
  if (wslay_event_want_read(context_) == 0 && !peer_has_closed()) {
    return failure("WebSocket: a frame is malformed");
  }
  if (wslay_event_want_write(context_) == 1) wslay_event_send(context_);
  return {};
}

bool WebSocket::peer_has_closed() const {
  return wslay_event_get_close_received(context_) == 1;
}

}  // namespace throng
