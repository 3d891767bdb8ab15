<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: readonly (readonly [T, string])[];
    value: T;
  }

  let { label, options, value = $bindable() }: Props = $props();
  const id = $props.id();
</script>

<div class="field">
  <label for={id}>{label}</label>
  <select {id} bind:value>
    {#each options as [option, name] (option)}<option value={option}>{name}</option>{/each}
  </select>
</div>
