<script lang="ts">
  import Excluded from "../ranking/Excluded.svelte";
  import Ranking from "../ranking/Ranking.svelte";
  import Reasoning from "../ranking/Reasoning.svelte";
  import Title from "../shared/Title.svelte";
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { language, own, t } from "../state/language.svelte.ts";
  import Outlook from "../triage/Outlook.svelte";
  import Rates from "../triage/Rates.svelte";
  import Waterfall from "../triage/Waterfall.svelte";
  import Evidence from "./Evidence.svelte";
  import Notices from "./Notices.svelte";

  const { consultation }: { consultation: Consultation } = $props();
  const { patient, names, result } = $derived(consultation);
  const { recipe, facts, file } = $derived(consultation.pack);
  const answered = $derived(consultation.slots.filter(({ name }) => result.values?.[name] !== undefined));
  const unchecked = $derived(
    result.checks
      ?.filter(({ state }) => state === "unchecked")
      .map(({ rule }) => own(names.rule(rule).label ?? rule)) ?? [],
  );
  const decisions = $derived([
    ...(recipe.options?.map(({ name }) => [name, names.option(name)]) ?? [["operate", t("decision.operate")]]),
    ...(recipe.alternatives?.map(({ name, label }) => [`instead-${name}`, own(label ?? name)]) ?? [
      ["none", t("decision.none")],
    ]),
  ]);
</script>

<div class="narrow">
  <Title text={t("summary.title", { name: own(recipe.title) })} />
  <p class="small soft">
    {t("summary.version", {
      today: new Intl.DateTimeFormat(language.words.language, { dateStyle: "long" }).format(),
      version: `${facts.date} · ${file.checksum.slice(0, 8)}`,
    })}
  </p>
  <Evidence {consultation} />

  <section class="card screen-only">
    <h2>{t("decision.title")}</h2>
    <label>
      {t("decision.reached")}
      <select bind:value={patient.decision}>
        <option value="">{t("decision.open")}</option>
        {#each decisions as [value, label] (value)}<option {value}>{label}</option>{/each}
      </select>
    </label>
    <label>
      {t("decision.disagreement")} <textarea rows="3" spellcheck="false" bind:value={patient.disagreement}></textarea>
    </label>
    <button class="primary" onclick={() => print()}>{t("print")}</button>
  </section>

  <Notices {consultation} forPatient />
  {#if result.status === "ok" && recipe.triage && !consultation.demonstration}
    <Outlook {consultation} brief />
    <Waterfall {consultation} />
    <Rates {consultation} />
  {:else if result.status === "ok" && !recipe.triage}
    <Ranking {consultation} />
    <Reasoning {consultation} />
    <Excluded {consultation} />
    {#if unchecked.length > 0}<p>
        {t("cli.unchecked", {
          list: unchecked.filter((label, at) => unchecked.indexOf(label) === at).join(t("separator")),
        })}
      </p>{/if}
  {/if}

  <section class="card">
    <h2>{t("summary.inputs")}</h2>
    <ul class="plain small inputs">
      {#each answered as { name } (name)}<li>
          <span class="soft">{names.field(name)}:</span>
          {consultation.shown(name)}
        </li>{/each}
    </ul>
    <p class="small soft">{t("summary.unknown", { count: consultation.slots.length - answered.length })}</p>
  </section>

  <section class="card">
    <h2>{t("decision.reached")}</h2>
    <p>{decisions.find(([value]) => value === patient.decision)?.[1] ?? t("decision.open")}</p>
    <h3>{t("decision.disagreement")}</h3>
    <p class="typed">{patient.disagreement || t("decision.noDisagreement")}</p>
  </section>
</div>

<style>
  label {
    display: grid;
    margin-bottom: 0.8em;
  }
  select {
    width: 100%;
  }
  .inputs {
    columns: 17em;
  }
  .typed {
    white-space: pre-wrap;
  }
</style>
