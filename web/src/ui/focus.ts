/** Gives the focus to `selector`, if the control that had it is gone. */
export function rescueFocus(selector: string): void {
  if (document.activeElement !== document.body) return;
  document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
}

/** On a touch screen, the keyboard would come up over the board. */
export function focusMoveField(): void {
  if (matchMedia("(pointer: fine)").matches)
    document.querySelector<HTMLElement>(".move-field input")?.focus({ preventScroll: true });
}
