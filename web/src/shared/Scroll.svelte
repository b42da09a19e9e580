<script lang="ts">
  import type { Snippet } from "svelte";

  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a frame that scrolls must take the keyboard's focus) -->
<div tabindex="0" role="group" aria-label={label}>{@render children()}</div>

<style>
  div {
    position: relative;
    margin-bottom: 0.8em;
    overflow-x: auto;
  }
</style>
