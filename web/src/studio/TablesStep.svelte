<script lang="ts">
  import prolapse from "../../../models/samples/prolapse.csv?url";
  import refractive from "../../../models/samples/refractive.csv?url";
  import sf12 from "../../../models/samples/sf12.csv?url";
  import Caution from "../shared/Caution.svelte";
  import Failure from "../shared/Failure.svelte";
  import FileButton from "../shared/FileButton.svelte";
  import { t } from "../state/language.svelte.ts";
  import { studio } from "./studio.svelte.ts";

  const samples = Object.entries({ sf12, prolapse, refractive });
  const add = (files: File[]) => studio.reading.run(() => studio.addFiles(files));

  async function addSample(name: string, url: string): Promise<void> {
    await studio.addFiles([new File([await (await fetch(url)).blob()], `${name}-simulated.csv`)]);
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    if (!studio.running.busy) void add([...(event.dataTransfer?.files ?? [])]);
  }
</script>

<svelte:document ondragover={(event) => event.preventDefault()} ondrop={drop} />

<section class="card">
  <h2>{t("tables.title")}</h2>
  <div class="drop">
    <p>{t("tables.drop")}</p>
    <FileButton
      label={t("tables.choose")}
      accept=".csv,.tsv,.txt,.xlsx,.gz,.json"
      multiple
      onfile={(_, files) => add(files)}
    />
  </div>
  <p role="status">{studio.reading.busy ? t("stage.read") : ""}</p>
  <Failure of={studio.reading} />
  {#each studio.tables as table (table)}
    <div class="row">
      <strong>{table.name}</strong>
      <span>{t("tables.size", { rows: table.rows, columns: table.headers.length })}</span>
      <button onclick={() => studio.removeTable(table)}>{t("tables.remove")}</button>
    </div>
    <Caution of={table} />
  {:else}
    <p>{t("tables.samples")}</p>
    {#each samples as [name, url] (name)}
      <div class="row">
        <button id="sample-{name}" onclick={() => studio.reading.run(() => addSample(name, url))}>
          {t(`tables.sample.${name}`)}
        </button>
        <a href={url} download="{name}-simulated.csv" aria-describedby="sample-{name}">{t("tables.template")}</a>
      </div>
    {/each}
  {/each}
</section>

<style>
  .drop {
    margin-bottom: 0.6em;
    padding: 1.2em;
    border: 2px dashed var(--edge);
    border-radius: 0.6em;
    text-align: center;
  }
  strong {
    overflow-wrap: anywhere;
  }
</style>
