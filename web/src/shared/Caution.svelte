<script lang="ts">
  import { type Table, Vocabulary } from "opwise";
  import { language } from "../state/language.svelte.ts";

  const { of }: { of: Table | undefined } = $props();
</script>

{#if of?.caution}
  <p class="note small screen-only" role="status">{new Vocabulary(undefined, language.words).describe(of.caution)}</p>
{/if}
