<script lang="ts">
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { language, own, t } from "../state/language.svelte.ts";

  /** Patients see the order alone: a share would be read as a chance of success. */
  const {
    consultation,
    withNumbers = false,
    described = false,
  }: { consultation: Consultation; withNumbers?: boolean; described?: boolean } = $props();
  const { names, pack } = $derived(consultation);
  const { ranking = [], withoutWishes, firmness, tippingPoint, reasons = [] } = $derived(consultation.result);
  const first = $derived(ranking[0]?.option ?? "");
  const tied = $derived(firmness?.tiedWith ?? []);
  const optionNamed = (option: string) => pack.recipe.options?.find(({ name }) => name === option);
  const fallback = $derived(first === pack.recipe.selection?.fallback ? optionNamed(first) : undefined);
  const wishGiven = $derived(pack.recipe.selection?.wishes?.some((field) => consultation.shown(field) !== ""));
  const { words } = $derived(language);
  const reasonText = $derived(
    words.list(reasons.map((field) => t("withValue", { label: names.field(field), value: consultation.shown(field) }))),
  );
</script>

{#if fallback}
  <section class="card">
    <h2>{names.option(first)}</h2>
    <p>{own(fallback.description)}</p>
  </section>
{:else if ranking.length > 0}
  <section class="card">
    <h2>
      {t(`ranking.title.${pack.recipe.kind}`)}
      <span class="tag">{t(consultation.demonstration ? "simulated" : "personal")}</span>
    </h2>
    <p class="small soft">{t(consultation.demonstration ? "ranking.about.demonstration" : "ranking.about")}</p>
    <ol aria-live="polite">
      {#each ranking as { option, probability } (option)}
        <li>
          <div>
            <span>
              {names.option(option)}
              {#if tied.includes(option) || (option === first && tied.length > 0)}<span class="tag">
                  {t("ranking.tie")}
                </span>{/if}
            </span>
            {#if withNumbers}
              <span class="share"><span class="bar" style:width="{100 * probability}%"></span></span>
              <span>{words.number(probability, 2)}</span>
            {/if}
          </div>
          {#if described}<p class="small soft">{own(optionNamed(option)?.description)}</p>{/if}
        </li>
      {/each}
    </ol>
    {#if tied.length > 0}<p>{t("ranking.tied")}</p>{:else if firmness && ranking.length > 1}<p>
        {t("ranking.firm")}
      </p>{/if}
    {#if reasons.length > 0 && ranking.length > 1}<p>
        {t("leadingReasons", { option: names.option(first), list: reasonText })}
      </p>{/if}
    {#if withoutWishes && wishGiven && ranking.length > 1}
      {const list = $derived(
        withoutWishes.map(
          ({ option, probability }, at) =>
            `${at + 1}. ${names.option(option)}${withNumbers ? ` ${words.number(probability, 2)}` : ""}`,
        ),
      )}
      <p>{t("cli.withoutWishes", { list: list.join(t("separator")) })}</p>
    {/if}
    {#if withNumbers && tippingPoint !== undefined && ranking.length > 1}
      <p>{tippingPoint ? names.tippingPoint(tippingPoint) : t("ranking.noTippingPoint")}</p>
    {/if}
  </section>
{/if}

<style>
  li {
    padding: 0.3em 0;
    border-bottom: 1px solid var(--rule);
  }
  li div {
    display: flex;
    align-items: center;
    gap: 0.7em;
  }
  li div > :first-child {
    flex: 1;
  }
  li p {
    margin: 0;
  }

  .share {
    width: 30%;
  }
  .bar {
    display: block;
    height: 0.8em;
    background: var(--accent);
  }
</style>
