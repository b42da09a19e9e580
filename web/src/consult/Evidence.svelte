<script lang="ts">
  import type { Consultation } from "../state/consultation.svelte.ts";

  const { consultation }: { consultation: Consultation } = $props();
  const { evidence } = $derived(consultation.pack.facts);
</script>

<p class={consultation.demonstration ? "note" : "small soft"}>
  {consultation.names.evidence(evidence)}
</p>
