// Where the reader is within a view, so that Back can return there.

export interface Place {
  top: number;
  /** These follow the order of the document, which is the same whenever one address is shown. */
  lefts: number[];
  unfolded: boolean[];
  focused: number;
}

const all = <T extends HTMLElement>(selector: string): T[] => [...document.querySelectorAll<T>(`main ${selector}`)];
const focusable = (): HTMLElement[] => all(':is(a, button, input, select, summary, [tabindex])');

export function notePlace(): Place {
  return {
    top: scrollY,
    lefts: all('.scrolls').map(({ scrollLeft }) => scrollLeft),
    unfolded: all<HTMLDetailsElement>('details').map(({ open }) => open),
    focused: focusable().indexOf(document.activeElement as HTMLElement),
  };
}

export function returnTo({ top, lefts, unfolded, focused }: Place): void {
  for (const [index, details] of all<HTMLDetailsElement>('details').entries()) details.open = unfolded[index] ?? false;
  for (const [index, frame] of all('.scrolls').entries()) frame.scrollLeft = lefts[index] ?? 0;
  focusable()[focused]?.focus({ preventScroll: true });
  scrollTo(0, top);
}

/** Goes to the line that the address names, and unfolds its file. If it names none, goes to the top. */
export function goToStart(): void {
  const [line] = all('[aria-current=true]');
  line?.closest('details')?.setAttribute('open', '');
  (line?.querySelector('a') ?? line ?? all('h1')[0])?.focus({ preventScroll: true });
  if (line) line.scrollIntoView({ block: 'center' });
  else scrollTo(0, 0);
}
