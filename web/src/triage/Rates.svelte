<script lang="ts">
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { own, t } from "../state/language.svelte.ts";
  import Count from "../shared/Count.svelte";

  const { consultation }: { consultation: Consultation } = $props();
  const { recipe, fitted, facts } = $derived(consultation.pack);
  const rates = $derived(
    (recipe.triage?.rates ?? []).flatMap((entry) => {
      const rate = fitted.rates?.[entry.field]?.rate;
      return rate === undefined ? [] : { ...entry, count: 100 * rate };
    }),
  );
</script>

<section class="card">
  <h2>{t("rates.title")} <span class="tag">{t("general")}</span></h2>
  {#if rates.length > 0}
    <p>{t("rates.about", { span: own(recipe.triage?.followUp) || t("chance.anySpan") })}</p>
    <ul class="plain">
      {#each rates as { field, label, count } (field)}<li><Count {count} label={own(label)} /></li>{/each}
    </ul>
  {/if}
  <p class="small soft">{t("rates.others")} {own(facts.data.credit)}</p>
</section>

<style>
  li {
    margin-bottom: 0.35em;
  }
</style>
