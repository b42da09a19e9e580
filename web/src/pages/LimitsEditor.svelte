<script lang="ts">
  import { OpwiseError, type Rule } from "opwise";
  import Failure from "../shared/Failure.svelte";
  import { Attempt } from "../state/attempt.svelte.ts";
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { engine } from "../state/engine.ts";
  import { own, t } from "../state/language.svelte.ts";
  import { go } from "../state/route.svelte.ts";
  import { shelf } from "../state/shelf.svelte.ts";

  const { consultation }: { consultation: Consultation } = $props();
  const { file } = $derived(consultation.pack);
  const limited = $derived(file.recipe.rules?.filter(({ limit }) => limit !== undefined) ?? []);
  const typed = $state<Record<string, number>>({});
  const attempt = new Attempt();

  function withLimit(rule: Rule): Rule {
    const limit = typed[rule.name] ?? rule.limit;
    if (limit === rule.limit) return rule;
    if (!Number.isFinite(limit)) throw new OpwiseError({ code: "blank", field: own(rule.label ?? rule.name) });
    return { ...rule, limit, source: "clinic" } as Rule;
  }

  /** A new pack, so that the published limits stay as they were. */
  async function makeCopy(): Promise<void> {
    const recipe = {
      ...file.recipe,
      title: t("limits.copyTitle", { name: own(file.recipe.title) }),
      rules: file.recipe.rules?.map(withLimit),
      sources: { ...file.recipe.sources, clinic: { citation: t("limits.source") } },
    };
    const copy = await (await engine()).openPack(JSON.stringify({ ...file, recipe }));
    const selfTest = copy.referenceFigures();
    copy.dispose();
    go(await shelf.add({ ...copy.file, selfTest }), "facts");
  }
</script>

{#if limited.length > 0}
  <details class="card screen-only">
    <summary>{t("limits.title")}</summary>
    <p>{t("limits.about")}</p>
    {#each limited as rule (rule.name)}
      <label class="row">
        <input
          type="number"
          step="any"
          value={rule.limit}
          oninput={({ currentTarget }) => (typed[rule.name] = currentTarget.valueAsNumber)}
        />
        <span>
          {own(rule.label ?? rule.name)} <span class="soft">({consultation.names.ruleLimit(rule.name)})</span>
        </span>
      </label>
    {/each}
    <Failure of={attempt} />
    <button onclick={() => attempt.run(makeCopy)}>{t("limits.make")}</button>
  </details>
{/if}

<style>
  label {
    flex-wrap: nowrap;
  }
  input {
    flex: none;
    width: 5.5em;
  }
</style>
