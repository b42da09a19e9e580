<script lang="ts">
  import { type Details, missedInHundred, type Outlook } from "opwise";
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { t } from "../state/language.svelte.ts";
  import Chance from "./Chance.svelte";
  import ExpectedScore from "./ExpectedScore.svelte";

  const { consultation, brief = false }: { consultation: Consultation; brief?: boolean } = $props();
  const { recipe, facts } = $derived(consultation.pack);
  const {
    risk = 0,
    zone = "uncertain",
    expected,
    mcid = 0,
    outOfReach = false,
    alternatives = [],
    values = {},
  } = $derived(consultation.result);
  const missed = $derived(missedInHundred(outOfReach));
  const observed = $derived(
    (facts.validation.details as Details | undefined)?.byRisk?.find(({ upTo }) => risk <= upTo),
  );

  function other({ field, value, ...outlook }: Outlook & { field: string; value: string }): string {
    const { names } = consultation;
    return t("bothWays.line", {
      field: names.field(field),
      value: names.value(field, value),
      benefit: 100 - missed(outlook.risk),
      missed: missed(outlook.risk),
      score: outlook.expected.median,
    });
  }
</script>

<section class="card">
  <h2>{t("chance.title")} <span class="tag">{t("personal")}</span></h2>
  {#if brief}<p><strong>{t(`zone.${zone}`)}</strong></p>{/if}
  <Chance missed={missed(risk)} span={recipe.triage?.followUp} compact={brief} />
  {#if outOfReach}<p class="note">{t("outOfReach", { mcid })} {t("outOfReach.meaning")}</p>{/if}
  {#if alternatives.length > 0}
    <div class="note">
      <p>{t("bothWays.about")}</p>
      <ul>
        {#each alternatives as outlook, at (at)}<li>{other(outlook)}</li>{/each}
      </ul>
    </div>
  {/if}
  <p class="small soft">{t("chance.meaningful", { mcid })}</p>
  {#if observed?.missed && !outOfReach}
    {const { low, high } = $derived(observed.missed)}
    <details class="small screen-only">
      <summary>{t("chance.range")}</summary>
      <p>
        {t("chance.range.text", {
          patients: observed.patients,
          low: 100 - Math.ceil(100 * (high ?? 1)),
          high: 100 - Math.floor(100 * (low ?? 0)),
        })}
      </p>
    </details>
  {/if}
</section>

{#if expected}
  <section class="card">
    <h2>{t("expected.title")} <span class="tag">{t("personal")}</span></h2>
    <ExpectedScore
      {expected}
      inBand={consultation.names.inBand(expected)}
      now={Number(values[recipe.triage?.before ?? ""])}
      scale={recipe.fields.find(({ name }) => name === recipe.triage?.after)}
      lowerIsBetter={recipe.triage?.better === "lower"}
    />
  </section>
{/if}

<style>
  div.note {
    margin-bottom: 0.8em;
  }
  .note ul {
    margin: 0;
  }
</style>
