<script lang="ts">
  import Fragment from "../shared/Fragment.svelte";
  import Sources from "../shared/Sources.svelte";
  import Title from "../shared/Title.svelte";
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { language, own, t } from "../state/language.svelte.ts";
  import LimitsEditor from "./LimitsEditor.svelte";
  import PackActions from "./PackActions.svelte";
  import SelfTest from "./SelfTest.svelte";

  const { consultation }: { consultation: Consultation } = $props();
  const { file, recipe } = $derived(consultation.pack);
</script>

<div class="narrow">
  <Title text={t("facts.title", { name: own(recipe.title) })} />
  <div class="row small screen-only">
    <button onclick={() => print()}>{t("print")}</button>
    <PackActions id={consultation.id} {file} />
  </div>
  <div class="card"><Fragment of={(parts) => parts.facts(file, language.words)} /></div>
  {#if recipe.sources}
    <details class="card screen-only">
      <summary>{t("sources")}</summary>
      <Sources {recipe} sources={Object.keys(recipe.sources)} />
    </details>
  {/if}
  <LimitsEditor {consultation} />
  <SelfTest ids={[consultation.id]} />
</div>
