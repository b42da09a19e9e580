#include <array>
#include <cstdlib>

#include "data/error.hpp"
#include "data/formula.hpp"
#include "data/limits.hpp"

namespace opwise {

// Precedence climbing. Each step returns the index of the term that it added last.
class Formula::Parser {
 public:
  Parser(const std::string& text, const Names& names, std::vector<Term>& terms)
      : text_(text), names_(names), terms_(terms) {}

  void parse() {
    expression(0);
    expect(!skipSpaces());
  }

 private:
  struct Operator {
    std::string_view token;
    Op op;
    int precedence;
  };
  struct Function {
    std::string_view name;
    Op op;
    std::size_t fewest;
    std::size_t most;
  };
  static constexpr int kComparison = 3;
  static constexpr int kPower = 6;

  static bool isWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
  }

  void expect(bool holds) const {
    if (!holds) throw Error("bad_formula", {{"formula", text_}, {"position", at_ + 1}});
  }

  bool skipSpaces() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_ < text_.size();
  }

  bool take(std::string_view token) {
    if (!skipSpaces() || !std::string_view(text_).substr(at_).starts_with(token)) return false;
    if (isWordLetter(token.back()) && isWordLetter(text_[at_ + token.size()])) return false;
    at_ += token.size();
    return true;
  }

  std::size_t add(Term term) {
    terms_.push_back(std::move(term));
    return terms_.size() - 1;
  }

  std::size_t expression(int lowest) {
    constexpr std::array<Operator, 13> kOperators = {{{"or", Op::kOr, 1},
                                                      {"and", Op::kAnd, 2},
                                                      {"<=", Op::kAtMost, kComparison},
                                                      {">=", Op::kAtLeast, kComparison},
                                                      {"<", Op::kLess, kComparison},
                                                      {">", Op::kGreater, kComparison},
                                                      {"==", Op::kEqual, kComparison},
                                                      {"!=", Op::kUnequal, kComparison},
                                                      {"+", Op::kAdd, 4},
                                                      {"-", Op::kSubtract, 4},
                                                      {"*", Op::kMultiply, 5},
                                                      {"/", Op::kDivide, 5},
                                                      {"^", Op::kPower, kPower}}};
    requireAtMost("nesting", ++nesting_, limits::kFormulaNesting);
    std::size_t left = operand();
    for (int previous = 0;;) {
      const auto next =
          std::ranges::find_if(kOperators, [&](const Operator& o) { return o.precedence >= lowest && take(o.token); });
      if (next == kOperators.end()) break;
      // "1 < x < 3" would compare a truth value with 3.
      expect(previous != kComparison || next->precedence != kComparison);
      previous = next->precedence;
      const bool equality = next->op == Op::kEqual || next->op == Op::kUnequal;
      const std::size_t right =
          equality && take("'") ? choice(left) : expression(previous + (previous == kPower ? 0 : 1));
      left = add({.op = next->op, .operands = {left, right}});
    }
    --nesting_;
    return left;
  }

  std::size_t choice(std::size_t field) {
    const std::size_t end = text_.find('\'', at_);
    expect(end != std::string::npos && terms_[field].op == Op::kSlot);
    const double index = names_.choiceOf(terms_[field].slot, text_.substr(at_, end - at_));
    at_ = end + 1;
    return add({.op = Op::kNumber, .number = index});
  }

  std::size_t operand() {
    if (take("not")) return add({.op = Op::kNot, .operands = {expression(kComparison)}});
    if (take("-")) return add({.op = Op::kNegate, .operands = {expression(kPower)}});
    if (take("(")) {
      const std::size_t inner = expression(0);
      expect(take(")"));
      return inner;
    }
    const std::size_t start = at_;
    if (std::isdigit(static_cast<unsigned char>(text_[at_])) != 0) {
      char* end = nullptr;
      const double number = std::strtod(&text_[start], &end);
      at_ = static_cast<std::size_t>(end - text_.data());
      expect(number < 1e30);
      return add({.op = Op::kNumber, .number = number});
    }
    while (isWordLetter(text_[at_])) ++at_;
    expect(at_ > start);
    const std::string name = text_.substr(start, at_ - start);
    return take("(") ? call(name) : add({.op = Op::kSlot, .slot = names_.slotOf(name)});
  }

  std::size_t call(const std::string& name) {
    constexpr std::size_t kAny = limits::kFormulaLength;
    constexpr std::array<Function, 7> kFunctions = {{{"abs", Op::kAbs, 1, 1},
                                                     {"log", Op::kLog, 1, 1},
                                                     {"known", Op::kKnown, 1, 1},
                                                     {"if", Op::kIf, 3, 3},
                                                     {"min", Op::kMin, 2, kAny},
                                                     {"max", Op::kMax, 2, kAny},
                                                     {"first", Op::kFirst, 2, kAny}}};
    const auto function = std::ranges::find(kFunctions, name, &Function::name);
    expect(function != kFunctions.end());
    std::vector<std::size_t> operands{expression(0)};
    while (take(",")) operands.push_back(expression(0));
    expect(take(")") && operands.size() >= function->fewest && operands.size() <= function->most);
    return add({.op = function->op, .operands = operands});
  }

  const std::string& text_;
  const Names& names_;
  std::vector<Term>& terms_;
  std::size_t at_ = 0;
  std::size_t nesting_ = 0;
};

Formula::Formula(const std::string& text, const Names& names) {
  requireAtMost("formula", text.size(), limits::kFormulaLength);
  Parser(text, names, terms_).parse();
}

}  // namespace opwise
