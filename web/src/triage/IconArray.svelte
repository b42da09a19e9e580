<script lang="ts">
  const { filled, label }: { filled: number; label: string } = $props();
  const person = "M10 2.5a3.6 3.6 0 1 0 .01 0zM3.5 20v-3.2c0-3 2.7-5 6.5-5s6.5 2 6.5 5V20z";
</script>

<svg viewBox="0 0 200 225" role="img" aria-label={label}>
  {#each { length: 100 }, at (at)}
    <path
      d={person}
      transform="translate({(at % 10) * 20} {Math.floor(at / 10) * 22.5})"
      class={{ filled: at < filled }}
    />
  {/each}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
  }
  path {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.1;
  }
  .filled {
    fill: var(--accent);
  }
</style>
