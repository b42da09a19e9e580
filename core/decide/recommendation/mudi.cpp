#include "decide/recommendation/mudi.hpp"

#include <numbers>

#include "data/error.hpp"
#include "learn/links.hpp"

namespace opwise {

Profiles::Profiles(const Json& json, const std::vector<Dimension>& dimensions, std::size_t features,
                   std::size_t options) {
  if (json.contains("prior")) prior = classifierFromJson(json["prior"], features, options);
  for (const Dimension& dimension : dimensions)
    byDimension.push_back(dimension.profileFromJson(json.at("dimensions").at(dimension.name())));
}

Scores Profiles::logPriors(const Matrix& x, std::size_t options) const {
  Scores logs = prior ? prior->probabilities(x) : Scores(x.rows, options, 1 / static_cast<double>(options));
  for (double& value : logs.values) value = safeLog(value);
  return logs;
}

Evidence gatherEvidence(const Profiles& profiles, const std::vector<Dimension>& dimensions,
                        std::span<const double> logPrior, std::span<const float> values) {
  Evidence evidence{{logPrior.begin(), logPrior.end()}, Scores(dimensions.size(), logPrior.size()), {}};
  for (std::size_t at = 0; at < dimensions.size(); ++at) {
    const auto indices = dimensions[at].logIndices(profiles.byDimension[at], values);
    std::ranges::copy(indices, evidence.logIndices.row(at).begin());
    evidence.known.push_back(!indices.empty());
  }
  return evidence;
}

std::vector<double> totalScores(const Scores& terms, const std::vector<bool>& allowed) {
  return amongOpen(marginsOf(terms).second, allowed);
}

Scores scoreTerms(const Evidence& evidence, const std::vector<double>& weights, const std::vector<double>& anchors,
                  const Ruling& ruling) {
  const std::size_t options = evidence.logPrior.size();
  Scores terms(weights.size() + 2, options);
  const auto doubts = terms.row(terms.rows - 1);
  std::vector<double> prior = evidence.logPrior;
  const double normaliser = softmax(prior);
  for (std::size_t option = 0; option < options; ++option) {
    terms(0, option) = evidence.logPrior[option] - normaliser;
    doubts[option] = std::min(0.0, std::log(ruling.caps[option]) - terms(0, option));
    for (std::size_t at = 0; at < weights.size(); ++at) {
      terms(0, option) -= anchors[at] * evidence.logIndices(at, option);
      terms(at + 1, option) = weights[at] * evidence.logIndices(at, option);
    }
  }
  // A cap alone could still leave a doubted option first, so each is held to half of the best accepted one.
  const auto totals = totalScores(terms, ruling.allowed);
  double bestAccepted = -INFINITY;
  double bestDoubted = -INFINITY;
  for (std::size_t option = 0; option < options; ++option) {
    double& best = ruling.caps[option] < 1 ? bestDoubted : bestAccepted;
    best = std::max(best, totals[option]);
  }
  const double excess = bestDoubted - (bestAccepted - std::numbers::ln2);
  for (std::size_t option = 0; option < options && std::isfinite(excess) && excess > 0; ++option) {
    if (ruling.caps[option] < 1) doubts[option] -= excess;
  }
  return terms;
}

std::vector<double> weightsFor(std::vector<double> weights, const std::vector<Dimension>& dimensions,
                               const Ruling& ruling) {
  for (std::size_t at = 0; at < weights.size(); ++at) {
    if (ruling.ignores(dimensions[at].name())) weights[at] = 0;
  }
  return weights;
}

bool isPlainFit(const Recipe& recipe) { return member(recipe.method(), "fit") == "plain"; }

std::vector<double> anchorsOf(const Recipe& recipe, const std::vector<Dimension>& dimensions) {
  std::vector<double> anchors;
  for (const Dimension& dimension : dimensions) {
    const bool anchored = dimension.constant() && !isPlainFit(recipe);
    requireRecipe(!anchored || dimension.assumedWeight(), "no_weight", dimension.name());
    anchors.push_back(anchored ? dimension.assumedWeight().value_or(0) : 0);
  }
  return anchors;
}

}  // namespace opwise
