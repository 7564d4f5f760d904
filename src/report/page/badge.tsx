import type { JSX } from 'preact';
import type { Outcome } from './data.ts';
import { type Entry, type Look, lookOf, lookOfOutcome } from './model.ts';

export function Badge({
  outcome,
  word,
  isGating,
}: {
  outcome: Outcome;
  word?: string;
  isGating?: boolean;
}): JSX.Element {
  const look = lookOfOutcome(outcome, isGating);
  return draw({ ...look, word: word ?? look.word });
}

export function EntryBadge({ entry }: { entry: Entry }): JSX.Element {
  return draw(lookOf(entry));
}

function draw({ sign, word, classes }: Look): JSX.Element {
  return (
    <span class={`badge ${classes}`}>
      <span aria-hidden="true">{sign}</span> {word}
    </span>
  );
}

/** A scenario's ID, which a narrow column breaks between its parts. */
export function ScenarioId({ id }: { id: string }): JSX.Element {
  return <>{id.split(/(?<=[/.])/).flatMap((part) => [part, <wbr key={part} />])}</>;
}
