<script lang="ts">
  import type { Attempt } from "../state/attempt.svelte.ts";

  const { of }: { of: Attempt } = $props();
</script>

{#if of.message}<p class="alert" role="alert">{of.message}</p>{/if}
