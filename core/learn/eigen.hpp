#pragma once

#include <Eigen/Core>

#include "data/matrix.hpp"

namespace opwise {

inline Eigen::Index asIndex(std::size_t size) { return static_cast<Eigen::Index>(size); }

// A grid's rows are the columns of the Eigen matrix over the same memory.
template <class T>
auto byColumns(const Grid<T>& grid) {
  return Eigen::Map<const Eigen::MatrixX<T>>(grid.values.data(), asIndex(grid.columns), asIndex(grid.rows));
}

template <class T>
auto byColumns(Grid<T>& grid) {
  return Eigen::Map<Eigen::MatrixX<T>>(grid.values.data(), asIndex(grid.columns), asIndex(grid.rows));
}

}  // namespace opwise
