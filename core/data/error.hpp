#pragma once

#include <stdexcept>
#include <string>

#include "data/json.hpp"

namespace opwise {

// A code with parameters. The wording lives in wasm/src/locales, so that it can be translated.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& code, Json parameters = Json::object());
  [[nodiscard]] std::string code() const { return what(); }
  [[nodiscard]] const Json& toJson() const { return *json_; }

 private:
  std::shared_ptr<const Json> json_;
};

// The same shape as an error, for a problem or a note that travels in a result.
Json coded(const std::string& code, Json parameters = Json::object());

void requireAtMost(const char* what, std::size_t count, std::size_t limit);
void requireIntact(bool intact, const char* cause);
void requireRecipe(bool valid, const char* cause, const std::string& name);

}  // namespace opwise
