#pragma once

#include <functional>
#include <string>
#include <vector>

#include "data/json.hpp"

namespace opwise {

// Long work as a list of stages, each a number of independent tasks. Every worker builds the same job, runs the
// tasks that it is handed, and gathers everybody's results in task order; so the number of workers changes nothing.
class Job {
 public:
  using Task = std::function<Json(std::size_t index)>;
  using Gather = std::function<void(std::vector<Json>& results)>;
  struct Stage {
    std::string name;
    std::size_t tasks;
    double effort;  // of one task, in fits of a booster to the whole table; only for the estimate of time left
    Task run;
    Gather gather;
  };

  void add(Stage stage) { stages_.push_back(std::move(stage)); }

  // A step of one task whose result one callback takes.
  void add(std::string name, double effort, std::function<Json()> run, std::function<void(Json&)> take) {
    add({std::move(name), 1, effort, [run = std::move(run)](std::size_t) { return run(); },
         [take = std::move(take)](std::vector<Json>& results) { take(results.at(0)); }});
  }

  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }

 private:
  std::vector<Stage> stages_;
};

}  // namespace opwise
