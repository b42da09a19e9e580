<script lang="ts">
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { t } from "../state/language.svelte.ts";
  import Outlook from "./Outlook.svelte";
  import Rates from "./Rates.svelte";
  import Waterfall from "./Waterfall.svelte";

  const { consultation }: { consultation: Consultation } = $props();
  const { zone } = $derived(consultation.result);
</script>

{#if consultation.demonstration}
  <p class="card">{t("demonstration.noChances")}</p>
{:else if zone}
  <Outlook {consultation} />
  <Rates {consultation} />
  <section class="card">
    <h2>{t("meaning.title")}</h2>
    <p>{t(`meaning.${zone}`)}</p>
    <h3>{t("meaning.not")}</h3>
    <p>{t(`meaning.${zone}.not`)}</p>
    {#if zone !== "likely"}
      <h3>{t("meaning.ask")}</h3>
      <ul>
        {#each ["cause", "goal", "first"] as topic (topic)}<li>{t(`meaning.ask.${topic}`)}</li>{/each}
      </ul>
    {/if}
    <p>{t("meaning.yours")}</p>
  </section>
  <Waterfall {consultation} />
{/if}
