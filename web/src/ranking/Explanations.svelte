<script lang="ts">
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { t } from "../state/language.svelte.ts";
  import ForcePlot from "./ForcePlot.svelte";

  const { consultation, open = false }: { consultation: Consultation; open?: boolean } = $props();
  const { why = [], whyNot = [] } = $derived(consultation.result);
  const label = (option = "") => consultation.names.option(option);
  const first = $derived(label(why[0]?.option));
</script>

{#snippet againstRest(explanations: typeof why)}
  {#each explanations as explanation (explanation.option)}
    {const option = $derived(label(explanation.option))}
    <ForcePlot
      {consultation}
      {explanation}
      title={t("force.why", { option })}
      towards={t("force.for", { option })}
      away={t("force.against")}
    />
  {/each}
{/snippet}

{#if why.length > 0}
  <details class="card" {open}>
    <summary>{t("force.title")}</summary>
    <p class="small soft">{t("force.about")}</p>
    {@render againstRest(why.slice(0, 1))}
    {#each whyNot as explanation (explanation.option)}
      {const option = $derived(label(explanation.option))}
      <ForcePlot
        {consultation}
        {explanation}
        title={t("force.whyNot", { first, option })}
        towards={t("force.for", { option: first })}
        away={t("force.for", { option })}
      />
    {/each}
    {#if why.length > 1}
      <details><summary>{t("force.others")}</summary>{@render againstRest(why.slice(1))}</details>
    {/if}
  </details>
{/if}
