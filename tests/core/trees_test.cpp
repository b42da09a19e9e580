#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "support.hpp"
#include "trees/boost.hpp"
#include "trees/booster.hpp"
#include "trees/forest_json.hpp"
#include "trees/ranks.hpp"
#include "trees/scorer.hpp"

namespace opwise::testing {
namespace {

Matrix randomRows(std::size_t rows, std::size_t columns, Random& random, double steps = 8) {
  Matrix x(rows, columns);
  for (float& value : x.values)
    value = random.uniform() < 0.15 ? kUnknown : static_cast<float>(std::floor(random.uniform() * steps));
  return x;
}

// With repeated features, categorical splits and leaves of no cover.
void growRandomly(Tree& tree, std::uint32_t at, std::size_t features, std::size_t depth, double steps, Random& random) {
  if (depth == 0 || (at > 0 && random.uniform() < 0.3)) {
    tree.nodes[at].value = static_cast<float>(normal(random));
    tree.nodes[at].cover = static_cast<float>(random.below(20));
    return;
  }
  const auto feature = static_cast<std::uint32_t>(random.below(features));
  const auto threshold = static_cast<float>(std::floor(random.uniform() * steps));
  const auto left = tree.split(at, feature, threshold, random.uniform() < 0.5);
  if (random.uniform() < 0.03) {
    tree.nodes[at].categorySet = static_cast<std::int32_t>(tree.categorySets.size());
    tree.categorySets.push_back({1, 4, 5});
  }
  for (const auto child : {left, left + 1}) growRandomly(tree, child, features, depth - 1, steps, random);
  tree.nodes[at].cover = tree.nodes[left].cover + tree.nodes[left + 1].cover;
}

Forest randomForest(std::size_t features, std::size_t depth, std::size_t trees, Random& random, double steps = 8) {
  Forest forest{features, {0.5F, -1}, std::vector<Tree>(trees)};
  for (Tree& tree : forest.trees) {
    tree.output = static_cast<std::uint32_t>(random.below(2));
    growRandomly(tree, 0, features, depth, steps, random);
  }
  return forest;
}

double valueKnowing(const Tree& tree, const Node& node, std::span<const float> row, unsigned known) {
  if (node.isLeaf()) return node.value;
  const Node& left = tree.nodes[node.left];
  const Node& right = tree.nodes[node.left + 1];
  if (((known >> node.feature) & 1U) != 0)
    return valueKnowing(tree, tree.goesLeft(node, row[node.feature]) ? left : right, row, known);
  return std::lerp(valueKnowing(tree, right, row, known), valueKnowing(tree, left, row, known),
                   node.cover > 0 ? left.cover / node.cover : 0.5);
}

// Shapley's own formula, over every subset of the features.
std::vector<double> bruteForce(const Forest& forest, std::span<const float> row) {
  const std::size_t count = forest.features;
  std::vector<double> values(forest.outputs() * (count + 1));
  for (std::size_t output = 0; output < forest.outputs(); ++output)
    values[(output * (count + 1)) + count] = forest.base[output];
  for (const Tree& tree : forest.trees) {
    double* own = &values[tree.output * (count + 1)];
    std::vector<double> worth;
    worth.reserve(1U << count);
    for (unsigned known = 0; known < 1U << count; ++known)
      worth.push_back(valueKnowing(tree, tree.nodes[0], row, known));
    own[count] += worth[0];
    for (unsigned known = 0; known + 1 < worth.size(); ++known) {
      const double size = std::popcount(known);
      const auto all = static_cast<double>(count);
      const double weight = std::tgamma(size + 1) * std::tgamma(all - size) / std::tgamma(all + 1);
      for (unsigned feature = 0; feature < count; ++feature)
        own[feature] += weight * (worth[known | (1U << feature)] - worth[known]);
    }
  }
  return values;
}

}  // namespace

TEST_CASE("SHAP values equal Shapley values by brute force, at any depth") {
  const std::size_t depth = GENERATE(0, 1, 2, 3, 5, 8, 14);
  const std::size_t features = GENERATE(1, 4, 10);
  Random random(depth, features);
  const Booster booster(randomForest(features, depth, 4, random));
  const Matrix x = randomRows(70, features, random);
  const Matrix cohort = booster.shap(x);
  for (const std::uint32_t row : {0, 5, 69}) {
    const auto expected = bruteForce(booster.forest(), x.row(row));
    const Matrix alone = booster.quickShap(x.pickRows({row}));
    CHECK(booster.shap(x.pickRows({row})).values == cohort.pickRows({row}).values);
    for (std::size_t at = 0; at < expected.size(); ++at) {
      CHECK_THAT(cohort(row, at), WithinAbs(expected[at], 2e-5));
      CHECK_THAT(alone(0, at), WithinAbs(expected[at], 2e-5));
    }
  }
}

TEST_CASE("The block scorer agrees with walking each tree") {
  const std::size_t depth = GENERATE(0, 1, 4, 8, 10);
  const double steps = GENERATE(8, 40, 130, 5000);
  const std::size_t columns = GENERATE(3, 9);
  Random random(depth);
  const Forest forest = randomForest(columns, depth, 61, random, steps);
  const Matrix x = randomRows(300, columns, random, steps);
  const Matrix walked = walkMargins(forest, x);
  const Matrix scored = Scorer(forest).margins(x);
  for (std::size_t at = 0; at < walked.values.size(); ++at)
    CHECK_THAT(scored.values[at], WithinAbs(walked.values[at], 1e-4));
}

TEST_CASE("The block scorer takes a column with more thresholds than a byte can count") {
  Random random(1);
  Forest forest{1, {0}, std::vector<Tree>(700)};
  for (std::size_t at = 0; at < forest.trees.size(); ++at) {
    const auto left = forest.trees[at].split(0, 0, static_cast<float>(at), at % 2 == 0);
    forest.trees[at].nodes[left + 1].value = 1;
  }
  const Matrix x = randomRows(300, 1, random, 720);
  CHECK(Scorer(forest).margins(x).values == walkMargins(forest, x).values);
}

TEST_CASE("An infinite value is found wherever it stands, among unknown ones too") {
  for (std::size_t at = 0; at < 37; ++at) {
    Matrix x(37, 1, kUnknown);
    x.values[at] = at % 2 == 0 ? INFINITY : -INFINITY;
    CHECK(errorCodeOf([&] { requireNoInfinity(x); }) == "infinite_value");
  }
}

TEST_CASE("Roots built two at a time give the trees that single roots give") {
  const std::size_t classes = GENERATE(3, 4);
  const double steps = GENERATE(3, 1000);
  Random random(classes);
  const Matrix x = randomRows(1001, 19, random, steps);
  Targets targets;
  for (std::size_t row = 0; row < x.rows; ++row) targets.labels.push_back(static_cast<float>(random.below(classes)));
  const BoostParams params = BoostParams{.rounds = 3}.forClasses(classes);
  // This share still takes every column, but counts as sampling.
  CHECK(toJson(boost(x, targets, params)) == toJson(boost(x, targets, params.with({{"colsample_bytree", 1 - 1e-9}}))));
}

TEST_CASE("A value's rank counts the edges at or below it, for any number of edges") {
  Random random(1);
  const std::vector<float> values = randomRows(320, 1, random, 300).values;
  Rows ranks(values.size());
  for (std::vector<float> edges; edges.size() < 300; edges.push_back(static_cast<float>(edges.size()))) {
    rankValues(edges, values, ranks.data());
    Rows expected;
    for (const float value : values)
      expected.push_back(
          static_cast<std::uint32_t>(std::ranges::count_if(edges, [&](float edge) { return edge <= value; })));
    CHECK(ranks == expected);
  }
}

TEST_CASE("A forest passes through a pack's JSON unchanged") {
  Random random(1);
  const Forest forest = randomForest(5, 6, 10, random);
  const Matrix x = randomRows(20, 5, random);
  CHECK(Booster(forestFromJson(parseJson(toJson(forest).dump()))).shap(x).values == Booster(forest).shap(x).values);
}

TEST_CASE("Margins kept while growing are those of the finished forest") {
  const int seed = GENERATE(range(0, 12));
  Random random(seed);
  const std::size_t rows = 30 + random.below(1500);
  const std::size_t columns = 1 + random.below(25);
  const double steps = seed % 2 == 0 ? 3 : 1000;
  const Matrix x = randomRows(rows, columns, random, steps);
  const Matrix heldOut = randomRows(40, columns, random, steps);
  Targets targets;
  for (std::size_t row = 0; row < rows; ++row)
    targets.labels.push_back(static_cast<float>(random.below(2)) + (x(row, 0) > steps / 2 ? 1.0F : 0.0F));
  const Json objective =
      std::array<Json, 3>{Json::object(),
                          {{"objective", "multi:softprob"}, {"num_class", 3}},
                          {{"objective", "reg:quantileerror"}, {"quantile_alpha", {0.2, 0.7}}}}[seed % 3];
  const BoostParams params = BoostParams().with(objective).with({{"rounds", 4},
                                                                 {"max_depth", seed},
                                                                 {"subsample", 0.7},
                                                                 {"colsample_bytree", 0.8},
                                                                 {"colsample_bylevel", 0.8},
                                                                 {"colsample_bynode", 0.8},
                                                                 {"min_child_weight", 0},
                                                                 {"lambda", seed % 2}});
  const Boosted boosted = boost(BinnedMatrix(x, heldOut, params.maxBin), targets, {}, params);
  CHECK(walkMargins(boosted.forest, heldOut).values == boosted.heldOutMargins.values);
}

TEST_CASE("A value that only one row in many has can still be split on") {
  Matrix x(50'000, 1);
  Targets targets{std::vector<float>(x.rows), {}};
  x.values[31'337] = targets.labels[31'337] = 1;
  const Forest forest = boost(x, targets, BoostParams().with({{"rounds", 1}, {"eta", 1}, {"lambda", 0}}));
  CHECK_THAT(walkMargins(forest, x).values[31'337], WithinAbs(1, 1e-3));
}

TEST_CASE("Vector exp and log are accurate") {
  for (int step = -700; step <= 700; ++step) {
    const float x = static_cast<float>(step) / 10;
    CHECK_THAT(lanes::exp(lanes::splat(x))[0], WithinRel(std::exp(x), 2e-6F));
    CHECK_THAT(lanes::log(lanes::splat(std::exp(x)))[0], WithinAbs(x, 2e-5));
  }
}

}  // namespace opwise::testing
