import type { Learner, Opwise } from "opwise";
import { askPeer, bestSeconds, printHead, printRow, ratio, save } from "./harness.ts";
import { type Shape, simulate } from "./shapes.ts";

const shapes: Shape[] = [
  { rows: 2000, columns: 21, classes: 3, ordinal: 0.5, missing: 0 },
  { rows: 8000, columns: 80, classes: 4, ordinal: 0.2, missing: 0 },
];

// A fixed number of epochs, and every column for the machine, so that both sides do the same work.
const learners: Record<string, Learner> = {
  forest: { type: "forest", trees: 100 },
  svm: { type: "svm_ovo", features: 2000, gamma: 0.02 },
  network: { type: "network", epochs: 30 },
  logistic: { type: "logistic" },
};

export function benchLearners({ Learners }: Opwise): void {
  const names = [...Object.keys(learners), "imputation", "bootstrap"];
  printHead("Other learners, against scikit-learn", "Table", ...names);
  for (const shape of shapes) {
    const { x, labels } = simulate(shape, 1);
    const test = simulate({ ...shape, rows: 1000 }, 2).x;
    const gappy = simulate({ ...shape, missing: 0.05 }, 1).x;
    const events = labels.map((label) => Number(label === 0));
    const chances = Learners.classify({ type: "logistic" }, x, events, x);
    const peer = askPeer("bench_learners", {
      columns: shape.columns,
      x: save("x", x.values),
      labels: save("labels", labels),
      testX: save("test-x", test.values),
      gappy: save("gappy", gappy.values),
      chances: save("chances", Float32Array.from(chances)),
    }) as Record<string, number>;
    const ours = [
      ...Object.values(learners).map((learner) => bestSeconds(() => Learners.classify(learner, x, labels, test))),
      bestSeconds(() => Learners.impute(gappy)),
      bestSeconds(() => Learners.measure(chances, events, { replicates: 200 })),
    ];
    printRow(
      `${shape.rows} × ${shape.columns}, ${shape.classes} classes`,
      ...names.map((name, at) => ratio(peer[name] ?? NaN, ours[at] ?? NaN)),
    );
  }
}
