import recipe from "../../models/recipes/sf12.json" with { type: "json" };
import file from "../../models/simulation/sf12.json" with { type: "json" };
import { Random } from "../random.ts";
import { at, correlated, dateOf, type Row, valuesOf, within, yesNo } from "./cohort.ts";

const given = valuesOf(file);
const answers = recipe.fields.filter(({ section }) => section === "answers").map(({ name }) => name);

export function simulateSf12(count = given.patients, seed = 1): Row[] {
  const random = new Random(seed);
  const { hip, knee } = given.joints;
  const sometimes = (name: keyof typeof given.missing, value: number) =>
    random.chance(given.missing[name]) ? "" : value;
  return Array.from({ length: count }, (_, index) => {
    const joint = random.chance(hip.count / (hip.count + knee.count)) ? "hip" : "knee";
    const own = given.joints[joint];
    const z = { physical: random.normal(), mental: random.normal(), age: random.normal() };
    const above = { physical: z.physical * own.physicalSd, mental: z.mental * own.mentalSd };
    const linked = (score: number) => correlated(score, random.normal(), given.link);
    const after = (score: "physical" | "mental", other: "physical" | "mental") => {
      const { mean, perPointAboveMean, perOtherPoint, perYear, sd } = given.gain[score];
      const gain =
        mean + perPointAboveMean * above[score] + perOtherPoint * above[other] + perYear * z.age * (own.age[1] ?? 0);
      return within(given.means[score] + above[score] + random.normal(gain, sd), 0, 100, 0.1);
    };
    return {
      simulated: "yes",
      date: dateOf(index, count),
      joint,
      age: within(at(own.age, z.age), 18, 97),
      sex: random.chance(own.female) ? "female" : "male",
      asa: random.pick(given.asa),
      bilateral: yesNo(random.chance(own.bilateral)),
      height: sometimes("height", within(at(given.others.height, random.normal()), 140, 200)),
      weight: sometimes("weight", within(at(given.others.weight, random.normal()), 40, 150)),
      vas: sometimes("vas", within(at(given.others.vas, linked(-z.physical)), 0, 10)),
      physical: within(given.means.physical + above.physical, 0, 100, 0.1),
      mental: within(given.means.mental + above.mental, 0, 100, 0.1),
      ...Object.fromEntries(
        answers.map((name, place) => [
          name,
          within(at(given.others.answer, linked(place < 4 ? z.physical : z.mental)), 1, 5),
        ]),
      ),
      physical_after: after("physical", "mental"),
      mental_after: after("mental", "physical"),
    };
  });
}
