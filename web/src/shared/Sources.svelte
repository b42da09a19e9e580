<script lang="ts">
  import type { Recipe } from "opwise";
  import { t } from "../state/language.svelte.ts";
  import Source from "./Source.svelte";

  const { recipe, sources }: { recipe: Recipe; sources: string[] } = $props();
</script>

<ol class="small soft" aria-label={t("sources")}>
  {#each sources as name (name)}<li><Source {recipe} {name} /></li>{/each}
</ol>

<style>
  ol {
    padding-left: 2em;
  }
  li {
    margin-bottom: 0.3em;
  }
  li :global(a) {
    display: inline-block;
    min-height: 24px;
    vertical-align: top;
  }
</style>
