// What the pointer does in the text. The page never moves under a button that is held within it.
import type { Address } from '../../core/text/address';
import { app } from '../shell/app.svelte';
import { addressAtPoint } from './geometry';
import type { EditorState } from './state.svelte';

/** A hand moves a few pixels while it clicks, and means no selection by that. */
const SLOP = 5;
/** Beyond the page's edge, each frame scrolls by this share of the pointer's distance from it. */
const PACE = 0.25;
const MARGIN = 12;

const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

/** Follows a press until its release, selecting as the pointer moves. */
function drag(editor: EditorState, pages: HTMLElement, press: MouseEvent): void {
  const released = new AbortController();
  const { signal } = released;
  let pointer: MouseEvent | undefined;
  let reached: Address | undefined;

  function follow(): void {
    if (!pointer) return;
    const { clientX, clientY } = pointer;
    const { left, right, top, bottom } = pages.getBoundingClientRect();
    if (app.preferences.vertical) pages.scrollBy(PACE * (clientX - clamp(clientX, left, right)), 0);
    else pages.scrollBy(0, PACE * (clientY - clamp(clientY, top, bottom)));
    const x = clamp(clientX, left + MARGIN, right - MARGIN);
    const y = clamp(clientY, top + MARGIN, bottom - MARGIN);
    const address = addressAtPoint(editor.view, x, y);
    if (address === undefined || address === reached) return;
    reached = address;
    void editor.act(() => editor.place(address, true));
  }

  function everyFrame(): void {
    if (signal.aborted) return;
    follow();
    requestAnimationFrame(everyFrame);
  }

  function onMove(event: MouseEvent): void {
    if (event.buttons !== 1) return released.abort();
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (pointer || distance > SLOP) pointer = event;
  }

  window.addEventListener('mousemove', onMove, { signal });
  window.addEventListener('mouseup', () => (follow(), released.abort()), { signal });
  everyFrame();
}

export function onPress(editor: EditorState, event: MouseEvent): void {
  const pages = event.currentTarget as HTMLElement;
  const { left, top } = pages.getBoundingClientRect();
  const isOnScrollBar =
    event.clientX - left > pages.clientWidth || event.clientY - top > pages.clientHeight;
  if (isOnScrollBar || event.button === 1) return;
  // The browser's own selection would scroll the page from well inside its edge.
  event.preventDefault();
  pages.focus({ preventScroll: true });
  // On a Mac, Control and a click is the other button.
  if (event.button !== 0 || event.ctrlKey) return;
  const address = addressAtPoint(editor.view, event.clientX, event.clientY);
  if (address === undefined) return;
  void editor.act(() => editor.place(address, event.shiftKey));
  drag(editor, pages, event);
}

/** Takes the cursor to where a menu was asked for, unless that is within the selection. */
export async function aimMenu(editor: EditorState, x: number, y: number): Promise<void> {
  const address = addressAtPoint(editor.view, x, y);
  const { from, to } = editor.selection;
  if (address !== undefined && (address < from || address > to)) await editor.place(address);
}
