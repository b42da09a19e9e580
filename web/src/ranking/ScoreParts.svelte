<script lang="ts">
  import Scroll from "../shared/Scroll.svelte";
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { language, own, t } from "../state/language.svelte.ts";
  import { strength } from "./strength.ts";

  const { consultation }: { consultation: Consultation } = $props();
  const { names } = $derived(consultation);
  const { account = [] } = $derived(consultation.result);
  const dimensions = $derived(consultation.pack.recipe.recommendation?.dimensions ?? []);
  const doubted = $derived(account.some(({ parts }) => parts.preference !== 0));
  const terms = $derived(["prior", ...dimensions.map(({ name }) => name), ...(doubted ? ["preference"] : [])]);

  function quantityText(term: string, quantity: number): string {
    const dimension = dimensions.find(({ name }) => name === term);
    if (dimension?.type === "cure") return language.words.percent(quantity);
    return `${language.words.number(Number(quantity.toPrecision(3)))} ${own(dimension?.unit)}`;
  }
</script>

{#if account.length > 1}
  <section class="card">
    <h2>{t("reasoning.title")}</h2>
    <p class="small soft">{t("reasoning.numbers")}</p>
    <Scroll label={t("reasoning.title")}>
      <table>
        <thead>
          <tr>
            <td></td>{#each terms as term (term)}<th scope="col">{names.dimension(term)}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each account as { option, parts, quantities } (option)}
            <tr>
              <th scope="row">{names.option(option)}</th>
              {#each terms as term (term)}
                {const level = $derived(strength(parts[term] ?? 0))}
                <td
                  data-term={names.dimension(term)}
                  class={{ for: level > 0, against: level < 0, strong: Math.abs(level) > 1 }}
                >
                  {language.words.signed(parts[term] ?? 0, 2)}
                  {#if quantities[term] !== undefined}<div class="small">
                      {quantityText(term, quantities[term])}
                    </div>{/if}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </Scroll>
  </section>
{/if}

<style>
  table {
    font-size: 0.88em;
  }
  th {
    line-height: 1.2;
  }
  thead th,
  td {
    padding-inline: 0.3em;
    text-align: center;
  }
  thead th {
    font-size: 0.9em;
    vertical-align: bottom;
  }
  td {
    white-space: nowrap;
    background: color-mix(in srgb, var(--hue, transparent) var(--depth, 12%), transparent);
  }
  .for {
    --hue: var(--accent);
  }
  .against {
    --hue: var(--second);
  }
  .strong {
    --depth: 28%;
    font-weight: 650;
  }
  /* Columns would run off a phone and cut their numbers short, so each option lists its parts. */
  @media (max-width: 36em) {
    thead {
      display: none;
    }
    tbody th {
      display: block;
      padding-top: 0.9em;
      font-weight: 650;
    }
    td {
      display: grid;
      grid-template-columns: 1fr auto 5em;
      gap: 0.5em;
      align-items: baseline;
      white-space: normal;
      text-align: end;
    }
    td::before {
      content: attr(data-term);
      text-align: start;
    }
  }
</style>
