<script lang="ts">
  import type { Explanation } from "opwise";
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { language, t } from "../state/language.svelte.ts";

  interface Props {
    consultation: Consultation;
    explanation: Explanation;
    title: string;
    towards: string;
    away: string;
  }
  const { consultation, explanation, title, towards, away }: Props = $props();
  const named = 3;

  /** The pushes in one direction, the strongest first, with the small ones together. */
  function pushes(sign: number): { label: string; size: number }[] {
    const all = Object.entries(explanation.contributions)
      .filter(([, value]) => sign * value > 0)
      .sort((a, b) => sign * (b[1] - a[1]));
    const leading = all
      .filter(([field, value]) => consultation.shown(field) !== "" && sign * value >= 0.005)
      .slice(0, named);
    const rest = all.filter((entry) => !leading.includes(entry)).reduce((sum, [, value]) => sum + sign * value, 0);
    return [
      ...leading.map(([field, value]) => ({
        label: t("labelled", { label: consultation.names.field(field), value: consultation.shown(field) }),
        size: sign * value,
      })),
      ...(rest > 0 ? [{ label: t("force.rest"), size: rest }] : []),
    ];
  }

  const sides = $derived([1, -1].map((sign) => ({ sign, list: pushes(sign) })));
  const [up = 0, down = 0] = $derived(sides.map(({ list }) => list.reduce((sum, { size }) => sum + size, 0)));
  const percent = (size: number) => `${(100 * size) / (up + down || 1)}%`;
  const signed = (value: number) => language.words.signed(value, 2);
</script>

<figure>
  <figcaption>{title}</figcaption>
  <!-- The two sides meet at the score. The starting point lies as far from it as they differ. -->
  <div class="plot" aria-hidden="true">
    {#each sides as { sign, list } (sign)}
      {#each sign > 0 ? list.toReversed() : list as push, at (at)}
        <span class={sign > 0 ? "up" : "down"} style:width={percent(push.size)}>
          {push.size > (up + down) / 25 ? list.indexOf(push) + 1 : ""}
        </span>
      {/each}
    {/each}
    <i class="start" style:left={percent(down)}></i>
    <i style:left={percent(up)}></i>
  </div>
  <p class="small soft">
    {t("force.score", { start: signed(explanation.baseline), end: signed(explanation.baseline + up - down) })}
  </p>
  <div class="lists small">
    {#each sides as { sign, list } (sign)}
      <div>
        <strong>{sign > 0 ? `${towards} →` : `← ${away}`}</strong>
        <ol>
          {#each list as { label, size }, at (at)}<li>
              {label} <span class="soft">({signed(sign * size)})</span>
            </li>{/each}
        </ol>
      </div>
    {/each}
  </div>
</figure>

<style>
  figure {
    margin: 0;
    padding-top: 0.7em;
    border-top: 1px solid var(--rule);
  }
  figcaption {
    margin-bottom: 0.6em;
    font-weight: 650;
  }
  .plot {
    position: relative;
    display: flex;
    height: 1.6em;
    margin-bottom: 0.5em;
  }
  .plot span {
    overflow: hidden;
    color: var(--on-accent);
    font-weight: 650;
    text-align: center;
  }
  .up {
    background: var(--accent);
    clip-path: polygon(0 0, calc(100% - 5px) 0, 100% 50%, calc(100% - 5px) 100%, 0 100%, 4px 50%);
  }
  .down {
    background: var(--second);
    clip-path: polygon(5px 0, 100% 0, calc(100% - 4px) 50%, 100% 100%, 5px 100%, 0 50%);
  }
  i {
    position: absolute;
    inset-block: -0.35em;
    border-left: 3px solid var(--ink);
  }
  .start {
    border-left: 2px dotted var(--ink);
  }
  p {
    margin-bottom: 0.3em;
  }
  .lists {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 14em), 1fr));
    gap: 0 1em;
  }
</style>
