#pragma once

#include <string>
#include <string_view>

#include "throng/core/error.hpp"
#include "throng/core/time.hpp"

namespace throng {

// A login token is a JWT signed with HS256, whose `sub` names the account and whose `exp` is
// required. A studio's own account service can make one with any JWT library.

std::string issue_token(std::string_view secret, const std::string& subject, WallTime expires);

/// The token's subject, or why it is not accepted.
Result<std::string> check_token(std::string_view secret, std::string_view token, WallTime now);

}  // namespace throng
