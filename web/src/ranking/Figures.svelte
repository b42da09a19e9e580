<script lang="ts">
  import type { Alternative, Recipe } from "opwise";
  import Count from "../shared/Count.svelte";
  import Sources from "../shared/Sources.svelte";
  import { own, t } from "../state/language.svelte.ts";

  const { recipe, entry }: { recipe: Recipe; entry: Alternative } = $props();
  const kinds = $derived((["benefits", "harms"] as const).filter((kind) => entry[kind]));
  const sources = $derived([...new Set(kinds.flatMap((kind) => entry[kind] ?? []).map(({ source }) => source))]);
</script>

<div class="kinds">
  {#each kinds as kind (kind)}
    <div>
      <h4>{t(`figures.${kind}`)}</h4>
      <ul class="plain">
        {#each entry[kind] ?? [] as { label, count, of, upTo, span, source }, at (at)}
          <li>
            {#if count === undefined}{own(label)}{:else}<Count
                {count}
                {of}
                {upTo}
                label={t("figures.withSpan", { label: own(label), span: own(span) })}
              />{/if}
            <sup class="soft">[{sources.indexOf(source) + 1}]</sup>
          </li>
        {/each}
      </ul>
    </div>
  {/each}
</div>
<Sources {recipe} {sources} />

<style>
  .kinds {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 14em), 1fr));
    gap: 0 1.2em;
    font-size: 0.92em;
  }
  li {
    margin-bottom: 0.45em;
  }
  sup {
    line-height: 0;
  }
</style>
