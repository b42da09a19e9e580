<script lang="ts">
  import { asCase, OpwiseError, pickRows, rowOf, saveCase, type Table } from "opwise";
  import Caution from "../shared/Caution.svelte";
  import Failure from "../shared/Failure.svelte";
  import FileButton from "../shared/FileButton.svelte";
  import { download, readJsonText, readTableFile } from "../shared/files.ts";
  import { Attempt } from "../state/attempt.svelte.ts";
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { t } from "../state/language.svelte.ts";

  const { consultation, withTables = false }: { consultation: Consultation; withTables?: boolean } = $props();
  const { name } = $derived(consultation.pack.recipe);
  const attempt = new Attempt();
  let row = $state(1);

  async function openCase(file: File): Promise<void> {
    const saved = asCase(await readJsonText(file));
    if (saved.pack !== name) throw new OpwiseError({ code: "other_case", name: saved.pack });
    const answers = consultation.answersIn([saved.values]);
    for (const { name, field } of consultation.slots) {
      // A total that was only worked out stays blank, or changing one of its items would contradict it.
      const workedOut = !(name in saved.values) && field.sumOf?.every((item) => (answers[item] ?? "") !== "");
      answers[name] = workedOut ? "" : (answers[name] ?? saved.values[name] ?? "");
    }
    if (consultation.mayClear()) consultation.begin(answers);
  }

  function loadRow(table: Table): void {
    if (!Number.isInteger(row) || row < 1 || row > table.rows)
      throw new OpwiseError({ code: "parameter_range", name: t("case.row"), value: row, min: 1, max: table.rows });
    if (consultation.mayClear()) consultation.begin(consultation.answersIn(pickRows(table, [row - 1])));
  }

  async function openTable(file: File): Promise<void> {
    const table = (consultation.list = await readTableFile(file));
    row = 1;
    if (table.rows === 1) loadRow(table);
  }

  function save(): void {
    const answers = Object.entries(consultation.patient.answers).filter(([, value]) => value !== "");
    download(`${name}.case.json`, JSON.stringify(saveCase(name, Object.fromEntries(answers)), null, 2));
  }
</script>

<div class="row screen-only">
  <button onclick={save} disabled={!consultation.started}>{t("case.save")}</button>
  <FileButton label={t("case.open")} accept=".json" onfile={(file) => attempt.run(() => openCase(file))} />
  {#if withTables}
    {const { list } = $derived(consultation)}
    <FileButton
      label={t("case.fromTable")}
      accept=".csv,.tsv,.txt,.xlsx,.gz,.json"
      onfile={(file) => attempt.run(() => openTable(file))}
    />
    {#if list}
      <label>
        {t("case.rowOf", { name: list.name, count: list.rows })}
        <input type="number" min="1" max={list.rows} bind:value={row} />
      </label>
      <span class="soft">
        {row >= 1 && row <= list.rows
          ? rowOf(list, row - 1)
              .slice(0, 3)
              .join(", ")
          : ""}
      </span>
      <button onclick={() => attempt.run(() => loadRow(list))}>{t("case.loadRow")}</button>
    {/if}
  {/if}
</div>
{#if withTables}<Caution of={consultation.list} />{/if}
<Failure of={attempt} />

<style>
  input {
    width: 5.5em;
  }
</style>
