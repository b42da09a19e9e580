#pragma once

#include "data/json.hpp"
#include "trees/forest.hpp"

namespace opwise {

// The form inside packs: each tree is a few flat lists in depth-first order.
Json toJson(const Tree& tree);
Json toJson(const Forest& forest);
Tree treeFromJson(const Json& json, std::size_t features);
Forest forestFromJson(const Json& json);

// Shared by the loaders: a finite threshold, and a cover that is not negative.
float readThreshold(const Json& json);
float readCover(const Json& json);
std::vector<std::uint32_t> readCategorySet(const Json& list, std::size_t begin, std::size_t count);

}  // namespace opwise
