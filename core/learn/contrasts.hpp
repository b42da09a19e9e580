#pragma once

#include <optional>
#include <string_view>

#include "data/matrix.hpp"

namespace opwise {

// How two-class models decide among more classes. A margin above 0 favours the first class of its contrast.
enum class Scheme : std::uint8_t { kOneVersusRest, kOneVersusOne, kDag };

struct Contrast {
  std::uint32_t first;
  std::optional<std::uint32_t> second;  // nothing for "the rest"
};

// Each class against the rest, or the pairs (0, 1), (0, 2) ... (1, 2) ...
std::vector<Contrast> contrastsOf(Scheme scheme, std::size_t classes);
std::size_t pairIndex(std::size_t first, std::size_t second, std::size_t classes);

// Shares that sum to 1 among the allowed classes, largest for the scheme's winner. They are not calibrated.
std::vector<double> combineContrasts(Scheme scheme, std::span<const double> margins, const std::vector<bool>& allowed);
Scores combineContrasts(Scheme scheme, const Scores& margins, std::size_t classes);

Scheme schemeOf(std::string_view learnerType);

}  // namespace opwise
