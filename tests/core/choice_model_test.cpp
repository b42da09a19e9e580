#include "learn/choice_model.hpp"

#include "learn/links.hpp"
#include "support.hpp"

namespace opwise::testing {
namespace {

Choices heatingChoices(double (*transform)(double)) {
  const Sheet sheet = referenceSheet("heating");
  const std::vector<std::string> systems = {"gc", "gr", "ec", "er", "hp"};
  Choices choices{Scores(sheet.rows, 5), Scores(sheet.rows * 5, 2), {}};
  for (const std::string& chosen : columnOf(sheet, "depvar")) {
    choices.chosen.push_back(static_cast<std::uint32_t>(std::ranges::find(systems, chosen) - systems.begin()));
  }
  for (std::size_t at = 0; at < 10; ++at) {
    const auto costs = columnOf(sheet, (at % 2 == 0 ? "ic." : "oc.") + systems[at / 2]);
    for (std::size_t row = 0; row < sheet.rows; ++row)
      choices.terms((row * 5) + (at / 2), at % 2) = transform(std::stod(costs[row]));
  }
  return choices;
}

Choices simulateChoices(const std::vector<double>& weights, Random& random) {
  constexpr std::size_t kRows = 400;
  Choices choices{Scores(kRows, 4), Scores(kRows * 4, weights.size()), {}};
  for (double& value : choices.offsets.values) value = normal(random);
  for (double& value : choices.terms.values) value = normal(random);
  for (std::size_t row = 0; row < kRows; ++row) {
    std::vector<double> utilities(4);
    for (std::size_t option = 0; option < 4; ++option) {
      const double gumbel = -std::log(-std::log(random.uniform()));
      utilities[option] = std::inner_product(weights.begin(), weights.end(), &choices.terms((row * 4) + option, 0),
                                             choices.offsets(row, option) + gumbel);
    }
    choices.chosen.push_back(indexOfLargest(utilities));
  }
  return choices;
}

}  // namespace

TEST_CASE("The fitter gives Greene's TravelMode fit") {
  const Sheet sheet = referenceSheet("travelmode");
  const auto chosen = columnOf(sheet, "choice");
  const auto cost = columnOf(sheet, "gcost");
  const auto wait = columnOf(sheet, "wait");
  const auto income = columnOf(sheet, "income");
  Choices choices{Scores(sheet.rows / 4, 4), Scores(0, 3), {}, true};
  for (std::uint32_t row = 0; row < sheet.rows; ++row) {
    choices.terms.append(
        std::array{std::stod(cost[row]), std::stod(wait[row]), row % 4 == 0 ? std::stod(income[row]) : 0});
    if (chosen[row] == "yes") choices.chosen.push_back(row % 4);
  }
  const ChoiceFit fit = fitChoices(choices, {});
  const std::array weights = {-0.015501, -0.096125, 0.013287};
  const std::array againstCar = {5.207433, 3.869036, 3.163190};
  for (std::size_t at = 0; at < 3; ++at) {
    CHECK_THAT(fit.weights[at], WithinAbs(weights[at], 1e-5));
    CHECK_THAT(fit.constants[at] - fit.constants[3], WithinAbs(againstCar[at], 1e-4));
  }
  CHECK_THAT(fit.logLikelihood, WithinAbs(-199.128, 1e-3));
}

TEST_CASE("The fitter gives mlogit's Heating fit") {
  const ChoiceFit fit = fitChoices(heatingChoices([](double cost) { return cost; }), {});
  CHECK_THAT(fit.weights[0], WithinAbs(-0.0062319, 1e-7));
  CHECK_THAT(fit.weights[1], WithinAbs(-0.0045801, 1e-7));
  CHECK_THAT(fit.logLikelihood, WithinAbs(-1095.237, 1e-3));
}

TEST_CASE("Heating in MUDI's form gives the known weights and standard errors") {
  const ChoiceFit fit =
      fitChoices(heatingChoices([](double cost) { return -std::log(cost); }), {{.lowest = 0}, {.lowest = 0}});
  CHECK_THAT(fit.weights[0], WithinAbs(5.342013, 1e-4));
  CHECK_THAT(fit.weights[1], WithinAbs(1.241028, 1e-4));
  CHECK_THAT(fit.standardError(0), WithinAbs(0.303491, 1e-5));
  CHECK_THAT(fit.standardError(1), WithinAbs(0.088380, 1e-5));
  CHECK_THAT(fit.logLikelihood, WithinAbs(-1107.391759, 1e-4));
}

TEST_CASE("Known weights are recovered within their intervals") {
  const std::vector<double> truth = {0.1, 0.75, 1.5};
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const ChoiceFit fit = fitChoices(simulateChoices(truth, random), std::vector<WeightPrior>(3, {.lowest = 0}));
    for (std::size_t at = 0; at < truth.size(); ++at)
      covered += std::abs(fit.weights[at] - truth[at]) < 1.96 * fit.standardError(at) ? 1 : 0;
  }
  CHECK_THAT(covered / 180.0, WithinAbs(0.95, 0.04));
}

TEST_CASE("A weight that would be negative stops at 0, and the others are then the best without it") {
  Random random(2);
  Choices choices = simulateChoices({1, -0.8}, random);
  const ChoiceFit bounded = fitChoices(choices, {{.lowest = 0}, {.mean = 1, .lowest = 0}});
  choices.terms = choices.terms.pickColumns({0});
  CHECK(bounded.weights[1] == 0);
  CHECK_THAT(bounded.weights[0], WithinAbs(fitChoices(choices, {}).weights[0], 1e-5));
}

}  // namespace opwise::testing
