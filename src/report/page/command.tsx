import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

/** The command that reproduces a run, with a button that copies it. */
export function Command({ command, note }: { command: string; note?: string }): JSX.Element {
  const code = useRef<HTMLElement>(null);
  const [status, setStatus] = useState('');
  const copy = async (): Promise<void> => {
    getSelection()?.selectAllChildren(code.current as HTMLElement);
    try {
      await navigator.clipboard.writeText(command);
      setStatus('Copied.');
    } catch {
      setStatus('The browser refused. The command is selected, so copy it with the keyboard.');
    }
  };
  return (
    <div class="reproduce">
      <p>
        Reproduce:{' '}
        <code ref={code} class="command">
          {command}
        </code>{' '}
        <button type="button" aria-label="Copy the command" onClick={copy}>
          Copy
        </button>{' '}
        <output class="quiet">{status}</output>
      </p>
      {note && <p class="quiet">{note}</p>}
    </div>
  );
}
