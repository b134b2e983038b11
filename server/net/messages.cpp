#include "throng/net/messages.hpp"

#include "throng/core/text.hpp"

namespace throng {

wire::Problem problem(wire::Problem::Code code, std::string text) {
  wire::Problem problem;
  problem.set_code(code);
  // A client could not parse a message whose text is not UTF-8.
  problem.set_text(is_utf8(text) ? std::move(text) : printable(text));
  return problem;
}

wire::Reply refusal(wire::Problem::Code code, std::string text) {
  wire::Reply reply;
  *reply.mutable_problem() = problem(code, std::move(text));
  return reply;
}

wire::Problem::Code code_for(LinkEnd end) {
  if (end == LinkEnd::Lost) return wire::Problem::LEFT;
  return end == LinkEnd::Clogged ? wire::Problem::TOO_SLOW : wire::Problem::BAD_MESSAGE;
}

wire::Reply in_transit() {
  return refusal(wire::Problem::UNAVAILABLE, "the character is on its way to a scene; try again");
}

std::string reply_frame(uint32_t request, wire::Reply reply) {
  if (request == 0) return {};
  wire::ServerMessage message;
  reply.set_request(request);
  *message.mutable_reply() = std::move(reply);
  return framed(message);
}

std::string close_frame(wire::Problem reason) {
  wire::ServerMessage message;
  *message.mutable_close() = std::move(reason);
  return framed(message);
}

}  // namespace throng
