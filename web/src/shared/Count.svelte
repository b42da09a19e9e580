<script lang="ts">
  import { t } from "../state/language.svelte.ts";

  interface Props {
    count: number;
    of?: number | undefined;
    /** The source gives only an upper bound, so there is no count of the rest. */
    upTo?: boolean | undefined;
    label: string;
  }

  const { count, of = 100, upTo = false, label }: Props = $props();
  const whole = $derived(Math.round(count));
  const form = $derived(upTo ? "upTo" : count > 0 && count < 1 ? "underOne" : "exact");
</script>

<strong>{t(`count.${form}`, { count: upTo ? Math.ceil(count) : whole, of })}</strong>
{label}{form === "exact" ? t("count.rest", { count: of - whole }) : ""}
