#pragma once

#include "throng/game/game.hpp"
#include "throng/net/messages.hpp"

namespace throng {

/// What a client is told of a request that ran a rule. A fault's details stay in the log.
inline wire::Reply reply_for(Game::Answer answer) {
  using Kind = Game::Answer::Kind;
  if (answer.kind == Kind::Refused) return refusal(wire::Problem::REFUSED, std::move(answer.text));
  if (answer.kind == Kind::Failed) {
    return refusal(wire::Problem::RULE_FAILED, "the server could not carry that out");
  }

  wire::Reply reply;
  if (!answer.text.empty()) reply.set_body(std::move(answer.text));
  return reply;
}

}  // namespace throng
