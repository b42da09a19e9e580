#include "trees/shap.hpp"

namespace opwise {

struct Explainer::Planner {
  struct LastSplit {
    std::int32_t level = kNone;
    std::int32_t edge = kNone;
    float cover = 1;
  };

  Explainer& explainer;
  std::vector<LastSplit> lastSplits;
  std::vector<std::int32_t> questionOf;  // by 2 * feature + missingLeft
  std::vector<std::int32_t> slotOf;      // by cell of a result row
  std::size_t mostFeatures = 0;
  std::int32_t nextInner = 0;
  std::int32_t nextLast = 0;
  Step* steps = nullptr;

  static bool isInner(const Tree& tree, const Node& node) {
    return !node.isLeaf() && !(tree.nodes[node.left].isLeaf() && tree.nodes[node.left + 1].isLeaf());
  }

  std::int32_t& nextStepFor(const Tree& tree, const Node& node) { return isInner(tree, node) ? nextInner : nextLast; }

  std::uint32_t question(const Tree& tree, const Node& node) {
    auto& questions = explainer.questions_;
    if (node.categorySet >= 0) {
      questions.push_back({node.feature, 0, &tree, &node});
      return static_cast<std::uint32_t>(questions.size() - 1);
    }
    std::int32_t& known = questionOf[(2 * node.feature) + (node.missingLeft ? 1 : 0)];
    if (known == kNone) {
      known = static_cast<std::int32_t>(questions.size());
      questions.push_back({node.feature, node.missingLeft ? -INFINITY : INFINITY, nullptr, nullptr});
    }
    return static_cast<std::uint32_t>(known);
  }

  std::uint32_t slot(const Tree& tree, const Node& node) {
    const std::size_t cell = (tree.output * (explainer.forest_.features + 1)) + node.feature;
    if (slotOf[cell] == kNone) {
      slotOf[cell] = static_cast<std::int32_t>(explainer.outputCells_.size());
      explainer.outputCells_.push_back(static_cast<std::uint32_t>(cell));
    }
    return static_cast<std::uint32_t>(slotOf[cell]);
  }

  // Fills in the steps of a subtree, and returns its mean value.
  double add(const Tree& tree, const Node& node, std::size_t depth, std::size_t features) {
    if (node.isLeaf()) {
      mostFeatures = std::max(mostFeatures, features);
      explainer.depth_ = std::max(explainer.depth_, depth);
      return node.value;
    }
    const double covers = static_cast<double>(tree.nodes[node.left].cover) + tree.nodes[node.left + 1].cover;
    const auto leftCover = static_cast<float>(covers > 0 ? tree.nodes[node.left].cover / covers : 0.5);
    const LastSplit before = lastSplits[node.feature];
    const std::int32_t own = nextStepFor(tree, node)++;
    steps[own] = {question(tree, node),
                  slot(tree, node),
                  node.categorySet < 0 ? node.value : 0.5F,
                  leftCover,
                  before.cover,
                  before.level,
                  before.edge,
                  {kNone, kNone},
                  {0, 0}};
    double mean = 0;
    for (std::int32_t side = 0; side < 2; ++side) {
      const Node& child = tree.nodes[node.left + side];
      const float share = side == 0 ? leftCover : 1 - leftCover;
      lastSplits[node.feature] = {static_cast<std::int32_t>(2 * depth) + side, (2 * own) + side, before.cover * share};
      if (child.isLeaf()) {
        steps[own].leaf[side] = child.value;
      } else {
        steps[own].child[side] = nextStepFor(tree, child);
      }
      mean += share * add(tree, child, depth + 1, features + (before.level == kNone ? 1 : 0));
    }
    lastSplits[node.feature] = before;
    return mean;
  }
};

Explainer::Explainer(const Forest& forest) : forest_(forest), baselines_(forest.base.begin(), forest.base.end()) {
  Planner planner{*this, std::vector<Planner::LastSplit>(forest.features),
                  std::vector<std::int32_t>(2 * forest.features, kNone),
                  std::vector<std::int32_t>(forest.outputs() * (forest.features + 1), kNone)};
  std::size_t nodes = 0;
  for (const Tree& tree : forest.trees) nodes += tree.nodes.size();
  steps_.reserve(nodes / 2);
  for (const Tree& tree : forest.trees) {
    const auto root = static_cast<std::uint32_t>(steps_.size());
    const auto inner =
        std::ranges::count_if(tree.nodes, [&](const Node& node) { return Planner::isInner(tree, node); });
    steps_.resize(root + (tree.nodes.size() / 2));
    planner.steps = steps_.data() + root;
    planner.nextInner = 0;
    planner.nextLast = static_cast<std::int32_t>(inner);
    planner.mostFeatures = 0;
    baselines_[tree.output] += planner.add(tree, tree.nodes[0], 0, 0);
    if (tree.nodes[0].isLeaf()) continue;
    const std::size_t points = (planner.mostFeatures + 1) / 2;
    rules_.resize(std::max(rules_.size(), points + 1));
    if (rules_[points].points.empty()) rules_[points] = gaussLegendre(points);
    plans_.push_back({root, static_cast<std::uint32_t>(inner), static_cast<std::uint32_t>(steps_.size() - root),
                      static_cast<std::uint32_t>(points)});
    mostSteps_ = std::max(mostSteps_, steps_.size() - root);
  }
}

Matrix Explainer::baselineRows(std::size_t rows) const {
  const std::size_t width = forest_.features + 1;
  Matrix result(rows, baselines_.size() * width);
  for (std::size_t at = 0; at < rows * baselines_.size(); ++at) {
    result.values[((at + 1) * width) - 1] = static_cast<float>(baselines_[at % baselines_.size()]);
  }
  return result;
}

}  // namespace opwise
