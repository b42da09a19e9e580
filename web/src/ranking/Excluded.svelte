<script lang="ts">
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { language, t } from "../state/language.svelte.ts";

  const { consultation }: { consultation: Consultation } = $props();
  const barred = $derived(consultation.result.excluded?.filter(({ checks }) => checks.length > 0) ?? []);
  const reasons = $derived(
    barred.filter(({ reason }, at) => barred.findIndex((other) => other.reason === reason) === at),
  );
  const optionsBarredBy = (reason: string) =>
    language.words.list(
      barred.filter((entry) => entry.reason === reason).map(({ option }) => consultation.names.option(option)),
    );
</script>

{#if barred.length > 0}
  <section class="card">
    <h2>{t("excluded.title")}</h2>
    {#each reasons as { reason, checks } (reason)}
      <h3>{optionsBarredBy(reason)}</h3>
      <ul>
        {#each checks as check, at (at)}<li>{consultation.names.reason(check)}</li>{/each}
      </ul>
    {/each}
  </section>
{/if}
