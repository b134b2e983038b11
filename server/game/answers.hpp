#pragma once

#include "throng/game/sessions.hpp"
#include "throng/net/messages.hpp"
#include "throng/rules/game.hpp"

namespace throng {

/// What a client is told of a request that ran a rule. If the rule changed anything that is stored,
/// the session's replies are made to wait for its commit.
inline wire::Reply reply_for(const Session& session, Game::Answer answer) {
  using Kind = Game::Answer::Kind;
  if (answer.stored) session.viewer->hold();
  if (answer.kind == Kind::Refused) return refusal(wire::Problem::REFUSED, std::move(answer.text));
  if (answer.kind == Kind::Failed) return refusal(wire::Problem::RULE_FAILED, answer.text);
  if (answer.kind == Kind::Unavailable) return refusal(wire::Problem::UNAVAILABLE, answer.text);

  wire::Reply reply;
  if (!answer.text.empty()) reply.set_body(std::move(answer.text));
  return reply;
}

}  // namespace throng
