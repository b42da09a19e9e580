import type { Opwise } from "opwise";
import file from "../../models/simulation/refractive.json" with { type: "json" };
import { Random } from "../random.ts";
import { at, correlated, dateOf, type Row, valuesOf, within, yesNo } from "./cohort.ts";

const given = valuesOf(file);
const classes = Object.keys(given.classes);

function logNormal([mean = 1, sd = 0]: number[] = [], z: number): number {
  const variance = Math.log(1 + (sd / mean) ** 2);
  return mean * Math.exp(z * Math.sqrt(variance) - variance / 2);
}

function drawEyes(own: number, random: Random): Row {
  const { spherical_equivalent: equivalent, cct, nibut, iop, pupil, cdva } = given.measurements;
  const shared = Array.from({ length: 7 }, () => random.normal());
  const eyes = ["od", "os"].flatMap((side) => {
    const z = (index: number) => correlated(shared[index] ?? 0, random.normal(), Math.sqrt(given.eyeCorrelation));
    const cylinder = within(-Math.abs(z(0)) * given.cylinderSd, -8, 0, 0.25);
    const eye = {
      sphere: within(at(equivalent[own], z(1)) - cylinder / 2, -25, 10, 0.25),
      cylinder,
      cct: within(at(cct[own], z(2)), 350, 700),
      nibut: within(logNormal(nibut[own], z(3)), 1, 30, 0.1),
      iop: within(at(iop[own], z(4)), 7, 30),
      pupil: within(at(pupil[own], z(5)), 1.5, 6, 0.1),
      cdva: within(at(cdva[own], z(6)), -0.3, 1, 0.01),
    };
    return Object.entries(eye).map(([name, value]) => [`${name}_${side}`, value] as const);
  });
  return Object.fromEntries(eyes);
}

function drawPatient(technique: string, random: Random): Row {
  const own = classes.indexOf(technique);
  const { female, ...habits } = given.shares;
  const each = <T>(entries: Record<string, T>, draw: (entry: T, name: string) => string | number) =>
    Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, draw(entry, name)]));
  const sex = random.chance(female[own] ?? 0) ? "female" : "male";
  return {
    age: within(at(given.measurements.age[own], random.normal()), 18, 65),
    sex,
    ...drawEyes(own, random),
    ...each(given.findingsIfContraindicated, (share, name) =>
      yesNo(technique === "contraindicated" && (name !== "pregnant" || sex === "female") && random.chance(share)),
    ),
    ...each<Record<string, number[]>>(given.answers, (shares) =>
      random.pick(each(shares, (list) => list[own] ?? 0) as Record<string, number>),
    ),
    ...each(habits, (shares) => yesNo(random.chance(shares[own] ?? 0))),
    technique,
  };
}

/** The recipe's own rules judge each draw, through a throwaway pack, so that they are not written twice. */
export async function simulateRefractive(
  { train, openPack }: Opwise,
  count = given.patients,
  seed = 1,
): Promise<Row[]> {
  const random = new Random(seed);
  const unchecked = Array.from({ length: 400 }, () => drawPatient(random.pick(given.classes), random));
  const judge = await openPack((await train("refractive", unchecked)).pack);
  const drawAllowed = (technique: string): Row => {
    const patient = drawPatient(technique, random);
    return judge.run([patient])[0]?.ranking?.some(({ option }) => option === technique)
      ? patient
      : drawAllowed(technique);
  };
  const rows = Array.from({ length: count }, (_, index) => ({
    simulated: "yes",
    date: dateOf(index, count),
    ...drawAllowed(random.pick(given.classes)),
  }));
  judge.dispose();
  return rows;
}
