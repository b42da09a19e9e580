<script lang="ts">
  import { untrack } from "svelte";
  import Title from "../shared/Title.svelte";
  import { t } from "../state/language.svelte.ts";
  import CheckStep from "./CheckStep.svelte";
  import Outcome from "./Outcome.svelte";
  import RunStep from "./RunStep.svelte";
  import { studio } from "./studio.svelte.ts";
  import TablesStep from "./TablesStep.svelte";
  import TaskStep from "./TaskStep.svelte";

  $effect(() => {
    const { tables, settings, subject } = studio;
    return untrack(() => studio.inspect(tables, settings, subject));
  });
</script>

<div class="studio">
  <Title text={t("studio.title")} />
  <p>{t("studio.lead")}</p>
  <fieldset disabled={studio.running.busy} aria-label={t("studio.setup")}>
    <TablesStep />
    {#if studio.tables.length > 0}
      <TaskStep />
      {#if studio.subject}<CheckStep recipe={studio.subject} />{/if}
    {/if}
  </fieldset>
  {#if studio.tables.length > 0 && studio.subject}<RunStep recipe={studio.subject} />{/if}
  {#if studio.outcome}{#key studio.outcome}<Outcome {...studio.outcome} />{/key}{/if}
</div>

<style>
  .studio {
    max-width: 62rem;
    margin-inline: auto;
    font-size: 0.9rem;
  }
  .studio :global(label.setting) {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 16em), 1fr));
    align-items: center;
    gap: 0.1em 1em;
    margin-bottom: 0.5em;
  }
  .studio :global(label.setting > *) {
    width: 100%;
  }
</style>
