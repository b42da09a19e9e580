<script lang="ts">
  import { own, t } from "../state/language.svelte.ts";
  import type { Text } from "opwise";
  import IconArray from "./IconArray.svelte";

  const { missed, span, compact = false }: { missed: number; span: Text | undefined; compact?: boolean } = $props();
  const sentence = $derived(
    t("chance.sentence", { benefit: 100 - missed, missed, span: own(span) || t("chance.anySpan") }),
  );
</script>

<div class={["chance", { compact }]}>
  <div class="icons">
    <IconArray filled={100 - missed} label={t("chance.icons", { benefit: 100 - missed, missed })} />
  </div>
  <div class="words">
    <p aria-live="polite">{sentence}</p>
    <table>
      <caption class="unseen">{t("chance.table")}</caption>
      <tbody>
        <tr>
          <th scope="row"><span class="key filled"></span>{t("chance.benefit")}</th><td>
            {t("inHundred", { count: 100 - missed })}
          </td>
        </tr>
        <tr>
          <th scope="row"><span class="key"></span>{t("chance.missed")}</th><td>{t("inHundred", { count: missed })}</td>
        </tr>
      </tbody>
    </table>
  </div>
</div>

<style>
  .chance {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 1em 1.4em;
    margin-bottom: 1em;
  }
  .icons {
    flex: 0 1 13em;
    margin-inline: auto;
  }
  .compact .icons {
    flex-basis: 8.5em;
  }
  .words {
    flex: 1 1 15em;
  }
  td {
    font-weight: 650;
    white-space: nowrap;
  }
  .key {
    display: inline-block;
    width: 0.8em;
    height: 0.8em;
    margin-right: 0.5em;
    border: 2px solid var(--accent);
    border-radius: 50%;
  }
  .filled {
    background: var(--accent);
  }
</style>
