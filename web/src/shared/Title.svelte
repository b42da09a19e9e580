<script lang="ts">
  import { route } from "../state/route.svelte.ts";

  const { text }: { text: string } = $props();

  /** A new screen starts at its heading, for the keyboard and for screen readers. */
  function arrive(heading: HTMLElement): void {
    if (route.parts.join("") === "" && document.activeElement === document.body && scrollY === 0) return;
    heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
</script>

<svelte:head><title>{text} · Opwise</title></svelte:head>
<h1 tabindex="-1" {@attach arrive}>{text}</h1>
