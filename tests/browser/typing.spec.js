import { button, card, expect, fileOf, goTo, heading, openExample, saved, test } from "./site.js";

const box = (page, name) => page.getByRole("textbox", { name });

async function type(field, text) {
  await field.fill(text);
  await field.blur();
}

for (const [pack, name, clean, spellings] of [
  ["refractive", /^Sphere.*right/, "-6.25", ["−6,25", "- 6.25 D", "-6.25dpt", "－６．２５", "-6。25", "-6·25"]],
  ["refractive", /^Sphere.*right/, "0", ["plano", "PL "]],
  ["refractive", /^Central corneal thickness, right/, "505", ["505 µm", "505um", "505,0"]],
  ["prolapse", /^Ba /, "4", ["+4", "+ 4 cm", "4,0"]],
  ["hip", /^Oxford hip score/, "31", ["31/48", " ３１ ", "31.0"]],
]) {
  test(`${pack}: other ways to type ${clean} give its result`, async ({ page }) => {
    await openExample(page, pack, "surgeon");
    const results = page.getByRole("region", { name: "Result" });
    const before = await results.innerText();
    await type(box(page, name), clean);
    const expected = await results.innerText();
    expect(expected).not.toBe(before);
    await expect(heading(page, "No result yet")).toHaveCount(0);
    for (const text of spellings) {
      await type(box(page, name), text);
      expect(await results.innerText(), text).toBe(expected);
    }
  });
}

test("what could mean something else gets a message at its field, and no result", async ({ page }) => {
  await openExample(page, "refractive", "surgeon");
  for (const [text, message] of [
    ["2.25-", "not a number"],
    ["-2 1/4", "not a number"],
    ["-225", "not possible"],
    ["-2.25 mm", "in D"],
  ]) {
    await type(box(page, /^Sphere.*right/), text);
    await expect(page.getByRole("alert"), text).toContainText(message);
    await expect(heading(page, "No result yet")).toBeVisible();
  }
});

test("a case that was edited and saved as UTF-16 opens with all its answers", async ({ page }) => {
  await goTo(page, "hip/surgeon");
  const values = { "Oxford Score": "19,0", REVISION: "Y", sex: "Female", age: 75 };
  const text = JSON.stringify({ format: "opwise-case", version: 1, pack: "hip", values });
  await page
    .getByLabel("Open saved answers")
    .setInputFiles(fileOf("case.json", Buffer.from(`\uFEFF${text}`, "utf16le")));
  await expect(box(page, /^Oxford hip score/)).toHaveValue("19");
  await expect(page.getByLabel("Sex", { exact: true })).toHaveValue("female");
  await expect(card(page, "Why this result")).toContainText("Revision of an earlier replacement: Yes");
  const again = JSON.parse((await saved(page, "Save answers as a file")).buffer);
  expect(again.values).toEqual({ oxford_score: "19", revision: "yes", sex: "female", age_band: "70 to 79" });
});

test("a saved case opens as it was saved, faulty answers included", async ({ page }) => {
  await openExample(page, "refractive", "surgeon");
  await type(box(page, /^Sphere.*right/), "-2 1/4");
  const first = await saved(page, "Save answers as a file");
  await button(page, "New patient").click();
  await page.getByLabel("Open saved answers").setInputFiles(first);
  await expect(box(page, /^Sphere.*right/)).toHaveValue("-2 1/4");
  expect(JSON.parse((await saved(page, "Save answers as a file")).buffer)).toEqual(JSON.parse(first.buffer));
});

test("a table whose encoding had to be guessed says so, in the consultation and in the studio", async ({ page }) => {
  const file = fileOf("list.csv", Buffer.from("Oxford score,Name\n19,Müller\n", "latin1"));
  for (const [path, label] of [
    ["hip/surgeon", "Load from a table"],
    ["studio", "Choose files"],
  ]) {
    await goTo(page, path);
    await page.getByLabel(label).setInputFiles(file);
    await expect(page.getByText("list.csv is not saved as Unicode")).toContainText("windows-1252");
  }
});
