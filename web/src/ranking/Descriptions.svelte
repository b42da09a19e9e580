<script lang="ts">
  import type { Alternative, Figure, Recipe } from "opwise";
  import Source from "../shared/Source.svelte";
  import { own, t } from "../state/language.svelte.ts";
  import Figures from "./Figures.svelte";

  const {
    recipe,
    title,
    entries,
    notices = [],
  }: { recipe: Recipe; title: string; entries: Alternative[]; notices?: Figure[] } = $props();
  const described = $derived(entries.filter(({ description }) => description));
</script>

{#if described.length > 0}
  <section class="card">
    <h2>{title}</h2>
    {#if described.some(({ benefits, harms }) => benefits ?? harms)}<p class="small soft">
        {t("figures.caution")}
      </p>{/if}
    {#each described as entry (entry.name)}
      <article>
        <h3>{own(entry.label ?? entry.name)}</h3>
        <p>{own(entry.description)}</p>
        {#if entry.benefits ?? entry.harms}
          <details><summary>{t("figures.open")}</summary><Figures {recipe} {entry} /></details>
        {/if}
      </article>
    {/each}
    {#each notices as { label, source }, at (at)}
      <p class="note small">{own(label)} <Source {recipe} name={source} /></p>
    {/each}
  </section>
{/if}

<style>
  article {
    padding-block: 0.8em 0.3em;
    border-top: 1px solid var(--rule);
  }
  article p {
    margin-bottom: 0.4em;
  }
</style>
