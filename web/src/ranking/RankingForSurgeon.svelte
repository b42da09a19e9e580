<script lang="ts">
  import type { Consultation } from "../state/consultation.svelte.ts";
  import Excluded from "./Excluded.svelte";
  import Explanations from "./Explanations.svelte";
  import Ranking from "./Ranking.svelte";
  import ScoreParts from "./ScoreParts.svelte";
  import SideBySide from "./SideBySide.svelte";

  const { consultation }: { consultation: Consultation } = $props();
  const { recipe } = $derived(consultation.pack);
  const worked = $derived(recipe.fields.filter(({ show, name }) => show && consultation.shown(name) !== ""));
</script>

{#if worked.length > 0}
  <ul class="plain row">
    {#each worked as { name } (name)}<li>
        {consultation.names.field(name)}: <strong>{consultation.shown(name)}</strong>
      </li>{/each}
  </ul>
{/if}
<Ranking {consultation} withNumbers />
{#if consultation.started}<Excluded {consultation} />{/if}
{#if recipe.kind === "selection"}
  <Explanations {consultation} open />
{:else}
  <ScoreParts {consultation} />
  {#if consultation.result.account}<SideBySide {consultation} withNumbers />{/if}
{/if}

<style>
  ul {
    gap: 0.2em 1.4em;
  }
</style>
