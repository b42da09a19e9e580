<script lang="ts">
  interface Props {
    label: string;
    accept: string;
    multiple?: boolean;
    onfile: (first: File, all: File[]) => unknown;
  }
  const { label, accept, multiple = false, onfile }: Props = $props();

  function take({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = [...(input.files ?? [])];
    // Cleared, so that the same file can be chosen again.
    input.value = "";
    if (files[0]) onfile(files[0], files);
  }
</script>

<label class="button">{label}<input class="unseen" type="file" {accept} {multiple} onchange={take} /></label>

<style>
  label {
    position: relative;
  }
  label:focus-within {
    outline: 3px solid var(--accent);
    outline-offset: 2px;
  }
</style>
