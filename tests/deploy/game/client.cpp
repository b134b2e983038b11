#include "throng/client/client.hpp"

#include <iostream>

#include "throng/net/event_loop.hpp"

#include "classes.hpp"
#include "lanterns.pb.h"

// Lights lanterns in the realm whose login is at argv[1], and prints how many it then has.
int main(int /*argc*/, char** argv) {
  using namespace throng;
  EventLoop loop;
  Client client(loop.network(), {.login = Address::parse(argv[1]).or_throw()});
  bool over = false;

  const auto report = [&](const Answer<>& answer) {
    if (answer) std::cout << client.player()->get(classes::Keeper::Lanterns) << '\n';
    over = true;
  };
  client.create_account("ann", "a long password", [&](const Answer<>& /*lobby*/) {
    client.play("Ann", [&](const Answer<>& /*entry*/) { client.call(lanterns::Light(), report); });
  });
  loop.run_until([&] { return over; });
}
