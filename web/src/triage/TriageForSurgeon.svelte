<script lang="ts">
  import type { Consultation } from "../state/consultation.svelte.ts";
  import Outlook from "./Outlook.svelte";
  import Rates from "./Rates.svelte";
  import Waterfall from "./Waterfall.svelte";

  const { consultation }: { consultation: Consultation } = $props();
</script>

{#if consultation.result.status === "ok"}
  <div class="halves">
    <div><Outlook {consultation} brief /></div>
    <div><Waterfall {consultation} shown={6} /><Rates {consultation} /></div>
  </div>
{/if}

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 22em), 1fr));
    gap: 0 1em;
  }
</style>
