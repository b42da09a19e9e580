#include "data/error.hpp"

namespace opwise {

Json coded(const std::string& code, Json parameters) {
  parameters["code"] = code;
  return parameters;
}

Error::Error(const std::string& code, Json parameters)
    : std::runtime_error(code), json_(std::make_shared<const Json>(coded(code, std::move(parameters)))) {}

void requireAtMost(const char* what, std::size_t count, std::size_t limit) {
  if (count > limit) throw Error(std::string("limit_") + what, {{"limit", limit}});
}

void requireIntact(bool intact, const char* cause) {
  if (!intact) throw Error("damaged", {{"cause", cause}});
}

void requireRecipe(bool valid, const char* cause, const std::string& name) {
  if (!valid) throw Error(std::string("recipe_") + cause, {{"name", name}});
}

}  // namespace opwise
