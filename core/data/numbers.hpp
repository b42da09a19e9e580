#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace opwise {

// A folded cell, read with a decimal point and with a decimal comma. "1,234" has both readings, and they differ.
struct NumberReadings {
  std::optional<double> withPoint;
  std::optional<double> withComma;
  std::string_view suffix;  // what follows the digits, such as a unit

  [[nodiscard]] bool any() const { return withPoint || withComma; }
};

NumberReadings readNumber(std::string_view folded);

// So that "9.0" is the code 9. Nothing for a number that is not whole.
std::optional<std::string> wholeSpelling(double number);

}  // namespace opwise
