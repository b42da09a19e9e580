import { describe, expect, test } from "vitest";
import { expectClose, fixture, matrixOf, opwise, sum } from "./support.js";

const { classify, impute, measure } = opwise.Learners;
const sklearn = fixture("peers/sklearn");
const events = sklearn.labels.map((label) => Number(label === 0));
const predict = (learner, labels = sklearn.labels) =>
  classify(learner, matrixOf(sklearn.x.slice(0, 300)), labels.slice(0, 300), matrixOf(sklearn.x.slice(300)));

describe("on the same rows as scikit-learn", () => {
  test("logistic regression, with three classes and with two", () => {
    expectClose(predict({ type: "logistic" }), sklearn.logistic.flat(), 2e-3);
    expectClose(predict({ type: "logistic" }, events), sklearn.binaryLogistic.flat(), 2e-3);
  });

  test("naive Bayes", () => {
    expectClose(predict({ type: "naive_bayes" }), sklearn.naive_bayes.flat(), 1e-5);
  });

  test("the decision tree", () => {
    expectClose(predict({ type: "tree", max_depth: 4, min_leaf: 12, smoothing: 0 }), sklearn.tree.flat(), 1e-6);
  });

  test("the support-vector machine", () => {
    const shares = predict({ type: "svm_ovo" }, events);
    expect(sum(sklearn.svm.map((label, row) => Number(shares[2 * row + label] < 0.5)))).toBe(0);
  });

  test("iterative imputation, fitted on the training rows alone", () => {
    const { x, newX } = impute(matrixOf(sklearn.gappy.slice(0, 300)), matrixOf(sklearn.gappy.slice(300)));
    expectClose([...x.values, ...newX.values], sklearn.imputed.flat(), 1e-3);
  });

  test.each([
    ["binaryMetrics", sklearn.risks.flatMap((risk) => [1 - risk, risk]), events],
    ["classMetrics", sklearn.logistic.flat(), sklearn.labels],
  ])("%s, each inside its own interval", (name, chances, labels) => {
    const metrics = measure(chances, labels.slice(300));
    for (const [metric, expected] of Object.entries(sklearn[name])) {
      expect(metrics[metric].value, metric).toBeCloseTo(expected, 8);
      expect(metrics[metric].low).toBeLessThan(expected);
      expect(metrics[metric].high).toBeGreaterThan(expected);
    }
  });
});

test("with one class, a figure cannot be estimated, and is not 0", () => {
  const { auroc, kappa, rci } = measure([0.8, 0.2, 0.4, 0.6], [0, 0]);
  expect([auroc, kappa, rci]).toEqual([null, null, null]);
});
