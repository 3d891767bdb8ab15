// A button that decides one place shows the next at once, so the second click of a double click
// would decide that one unseen, or press whatever has come to lie under the pointer.

/** Whether the present run of clicks has decided something. */
let hasDecided = false;

function ignoreIfRepeated(event: MouseEvent): void {
  if (event.detail < 2) hasDecided = false;
  if (!hasDecided) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const type of ['mousedown', 'mouseup', 'click', 'dblclick'] as const)
  window.addEventListener(type, ignoreIfRepeated, { capture: true });

/** A click handler that acts once for a double click, as the system counts one. Keys are not affected. */
export const singleClick =
  (decide: () => unknown) =>
  (event: MouseEvent): void => {
    if (event.detail > 1) return;
    hasDecided = true;
    void decide();
  };
