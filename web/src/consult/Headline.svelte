<script lang="ts">
  import type { Result } from "opwise";
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { t } from "../state/language.svelte.ts";

  /** A result in a line or two, for setting beside another. */
  const { consultation, result }: { consultation: Consultation; result: Result } = $props();
  const { names } = $derived(consultation);
  const { risk, zone, expected, ranking = [], problems = [], excluded = [] } = $derived(result);
</script>

{#if result.status === "refused"}
  {#each problems.slice(0, 2) as problem, at (at)}<p>{names.describe(problem)}</p>{/each}
{:else if risk !== undefined && zone && expected}
  <p>{names.outlook({ risk, zone, expected }, result.outOfReach)}</p>
{:else}
  <p>{names.ranking(ranking) || t("ranking.none")}</p>
  {#each excluded.filter(({ checks }) => checks.length > 0) as { option, reason } (option)}
    <p class="soft">{t("cli.excluded", { option: names.option(option), reason })}</p>
  {/each}
{/if}
