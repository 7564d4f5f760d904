import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface ArrowKeys<T> {
  ref: RefObject<T | null>;
  onKeyDown(event: KeyboardEvent): void;
  onFocusIn(event: FocusEvent): void;
}

/**
 * Gives the properties that make the links in an element one stop for the Tab key, with the arrow keys moving between them.
 * Each link must have the tab index -1, and `data-row` marks each row of them.
 */
export function useArrowKeys<T extends HTMLElement>(): ArrowKeys<T> {
  const ref = useRef<T>(null);
  const findStop = (): Element | null | undefined => ref.current?.querySelector('a[tabindex="0"]');
  // Any render can take away the link that was the stop, as a search does.
  useLayoutEffect(() => {
    if (!findStop()) ref.current?.querySelector('a')?.setAttribute('tabindex', '0');
  });
  const onFocusIn = ({ target }: FocusEvent): void => {
    if (!(target instanceof HTMLAnchorElement)) return;
    findStop()?.setAttribute('tabindex', '-1');
    target.tabIndex = 0;
  };
  return { ref, onKeyDown: moveByArrows, onFocusIn };
}

function moveByArrows(event: KeyboardEvent): void {
  const from = event.target as HTMLElement;
  const rows = [...(event.currentTarget as HTMLElement).querySelectorAll('[data-row]')];
  const row = rows.indexOf(from.closest('[data-row]') as Element);
  const linksOf = (index: number): HTMLElement[] => [...(rows[index]?.querySelectorAll<HTMLElement>('a') ?? [])];
  const across = (step: number): HTMLElement | undefined => {
    const distance = (link: HTMLElement): number =>
      Math.abs(link.getBoundingClientRect().left - from.getBoundingClientRect().left);
    for (let index = row + step; index >= 0 && index < rows.length; index += step) {
      const [nearest] = linksOf(index).sort((a, b) => distance(a) - distance(b));
      if (nearest) return nearest;
    }
    return undefined;
  };
  const moves: Record<string, () => HTMLElement | undefined> = {
    ArrowLeft: () => linksOf(row)[linksOf(row).indexOf(from) - 1],
    ArrowRight: () => linksOf(row)[linksOf(row).indexOf(from) + 1],
    ArrowUp: () => across(-1),
    ArrowDown: () => across(1),
    Home: () => linksOf(row)[0],
    End: () => linksOf(row).at(-1),
  };
  const to = event.altKey || event.metaKey ? undefined : moves[event.key]?.();
  if (!to) return;
  event.preventDefault();
  to.focus();
}
