import type { Scenario } from '../formats/scenario.ts';
import type { Style, Styles } from '../formats/styles.ts';

/**
 * Chooses the style of each job for a scenario. Unless the scenario gives a number, the choice follows from its ID alone. So
 * the styles are spread over the catalogue, and a scenario always runs in the same ones.
 */
export function chooseStyle(styles: Styles, { id, style }: Pick<Scenario, 'id' | 'style'>): Style {
  return Object.fromEntries(
    Object.entries(styles).map(([job, names]) => {
      const index = style === undefined ? hash(`${job} ${id}`) : style - 1;
      return [job, names[index % names.length] ?? ''];
    }),
  );
}

/** FNV-1a, less its low bits, which would tie the choices for different jobs to each other. */
export function hash(text: string): number {
  let value = 0x811c9dc5;
  for (const character of text) value = Math.imul(value ^ character.charCodeAt(0), 0x01000193);
  return value >>> 12;
}
