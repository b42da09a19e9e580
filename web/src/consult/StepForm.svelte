<script lang="ts">
  import type { Consultation, Step } from "../state/consultation.svelte.ts";
  import { own, t } from "../state/language.svelte.ts";
  import FieldInput from "./FieldInput.svelte";

  const { consultation, step, dense = false }: { consultation: Consultation; step: Step; dense?: boolean } = $props();
  const { answers } = $derived(consultation.patient);
  const isChecklist = $derived(step.slots.length > 5 && step.slots.every(({ field }) => field.type === "yesno"));

  function answerRestWithNo(): void {
    for (const { name } of step.slots) answers[name] ||= "no";
  }
</script>

{#if step.help}<p class={{ small: dense, soft: dense }}>{own(step.help)}</p>{/if}
{#if isChecklist}<p><button type="button" class={{ dense }} onclick={answerRestWithNo}>{t("restNo")}</button></p>{/if}
{#each step.slots as entry (entry.name)}
  <FieldInput
    {entry}
    {dense}
    names={consultation.names}
    value={answers[entry.name]}
    problem={consultation.result.problems?.find(({ field }) => field === entry.name)}
    onvalue={(value) => (answers[entry.name] = value)}
  />
{/each}

<style>
  .small {
    margin-bottom: 0.3em;
    line-height: 1.25;
  }
  .dense {
    min-height: 26px;
    margin-bottom: -0.5em;
    padding-block: 0;
  }
</style>
