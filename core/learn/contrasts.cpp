#include "learn/contrasts.hpp"

#include "learn/links.hpp"

namespace opwise {

std::vector<Contrast> contrastsOf(Scheme scheme, std::size_t classes) {
  std::vector<Contrast> contrasts;
  for (std::uint32_t first = 0; first < classes; ++first) {
    if (scheme == Scheme::kOneVersusRest) contrasts.push_back({first, {}});
    for (std::uint32_t second = first + 1; scheme != Scheme::kOneVersusRest && second < classes; ++second) {
      contrasts.push_back({first, second});
    }
  }
  return contrasts;
}

std::size_t pairIndex(std::size_t first, std::size_t second, std::size_t classes) {
  return (first * ((2 * classes) - first - 1) / 2) + second - first - 1;
}

std::vector<double> combineContrasts(Scheme scheme, std::span<const double> margins, const std::vector<bool>& allowed) {
  const std::size_t classes = allowed.size();
  Rows open = allRows(classes);
  std::erase_if(open, [&](auto k) { return !allowed[k]; });
  const auto marginOf = [&](std::size_t k, std::size_t rival) {
    return k < rival ? margins[pairIndex(k, rival, classes)] : -margins[pairIndex(rival, k, classes)];
  };
  // The first and last classes still standing meet, and the loser leaves.
  while (scheme == Scheme::kDag && open.size() > 1)
    open.erase(marginOf(open.front(), open.back()) > 0 ? open.end() - 1 : open.begin());
  std::vector<double> shares(classes);
  for (const auto k : open) {
    if (scheme == Scheme::kOneVersusRest) {
      shares[k] = sigmoid(std::max(margins[k], -500.0));
      continue;
    }
    double confidence = 0;
    for (const auto rival : open) {
      if (rival == k) continue;
      shares[k] += marginOf(k, rival) > 0 ? 1 : 0;
      confidence += marginOf(k, rival);
    }
    // Less than a vote, so it only breaks ties.
    shares[k] += (1 + (confidence / (std::abs(confidence) + 1))) / 3;
  }
  const double total = std::reduce(shares.begin(), shares.end());
  for (const auto k : open) shares[k] /= total;
  return shares;
}

Scores combineContrasts(Scheme scheme, const Scores& margins, std::size_t classes) {
  Scores shares(0, classes);
  const std::vector<bool> allowed(classes, true);
  for (std::size_t row = 0; row < margins.rows; ++row)
    shares.append(combineContrasts(scheme, margins.row(row), allowed));
  return shares;
}

Scheme schemeOf(std::string_view learnerType) {
  if (learnerType.ends_with("_dag")) return Scheme::kDag;
  return learnerType.ends_with("_ovo") ? Scheme::kOneVersusOne : Scheme::kOneVersusRest;
}

}  // namespace opwise
