<script lang="ts">
  import Title from "../shared/Title.svelte";
  import type { Consultation } from "../state/consultation.svelte.ts";
  import { own, t } from "../state/language.svelte.ts";
  import { go, link, route } from "../state/route.svelte.ts";
  import CaseFiles from "./CaseFiles.svelte";
  import StepForm from "./StepForm.svelte";

  const { consultation }: { consultation: Consultation } = $props();
  const { id, steps, result } = $derived(consultation);
  const number = $derived(Math.min(steps.length, Math.max(1, Math.floor(Number(route.parts[2])) || 1)));
  const step = $derived(steps[number - 1]);

  function next(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const form = event.currentTarget;
    const faulty = result.problems?.some(
      ({ field, code }) => code !== "needed" && step?.slots.some(({ name }) => name === field),
    );
    if (faulty) requestAnimationFrame(() => form.querySelector<HTMLElement>("[aria-invalid=true]")?.focus());
    else if (number < steps.length) go(id, "questions", number + 1);
    else go(id, "result");
  }
</script>

{#if step}
  <div class="narrow">
    <p class="small soft">{t("step", { name: own(consultation.pack.recipe.title), number, count: steps.length })}</p>
    <Title text={own(step.label) || t("tab.questions")} />
    <form class="card" novalidate onsubmit={next}>
      {#if step.answeredBy === "clinician"}<p class="note">{t("step.clinician")}</p>{/if}
      {#key step}<StepForm {consultation} {step} />{/key}
      <div class="row">
        {#if number > 1}<a class="button" href={link(id, "questions", number - 1)}>{t("back")}</a>{/if}
        <button class="primary">{t(number < steps.length ? "next" : "seeResult")}</button>
        {#if number < steps.length && (result.status === "ok" || step.answeredBy === "clinician")}
          <a class="button" href={link(id, "result")}>{t("skipToResult")}</a>
        {/if}
      </div>
    </form>
    <div class="small"><CaseFiles {consultation} /></div>
  </div>
{/if}
