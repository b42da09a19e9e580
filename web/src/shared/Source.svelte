<script lang="ts">
  import type { Recipe } from "opwise";
  import { own } from "../state/language.svelte.ts";

  const { recipe, name }: { recipe: Recipe; name: string | undefined } = $props();
  const source = $derived(recipe.sources?.[name ?? ""]);
  // A pack can come from anywhere, so only a web address becomes a link.
  const url = $derived(/^https?:\/\//i.test(source?.url ?? "") ? source?.url : undefined);
</script>

{#if url}
  <a href={url} target="_blank" rel="noreferrer external">{own(source?.citation)}</a>
{:else}
  {own(source?.citation ?? name)}
{/if}
