import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { entries, lookOf, onlyRun } from './model.ts';
import { Overview } from './overview.tsx';
import { linkToRun, useRoute } from './route.ts';
import { RunView } from './run.tsx';

const TITLE = document.title;

function Report(): JSX.Element {
  const { route, setRoute } = useRoute();
  const [isDark, setDark] = useState(matchMedia('(prefers-color-scheme: dark)').matches);
  const toggleTheme = (): void => {
    document.documentElement.style.colorScheme = isDark ? 'light' : 'dark';
    setDark(!isDark);
  };
  const shown = entries.find(({ run }) => run !== undefined && run.id === route.run) ?? onlyRun;
  useEffect(() => {
    document.title = shown ? `${shown.scenario.id}: ${lookOf(shown).word}, ${shown.source.subject}` : TITLE;
  }, [shown]);
  return (
    <>
      <header>
        <strong>Testlab</strong>
        {shown && !onlyRun && <a href={linkToRun(route, undefined)}>← All scenarios</a>}
        <button type="button" onClick={toggleTheme}>
          {isDark ? 'Light' : 'Dark'} theme
        </button>
      </header>
      <main>
        {route.run !== undefined && !shown && <p role="alert">This report has no such run.</p>}
        {shown ? (
          <RunView key={shown.run?.id} entry={shown} route={route} setRoute={setRoute} />
        ) : (
          <Overview route={route} setRoute={setRoute} />
        )}
      </main>
    </>
  );
}

render(<Report />, document.getElementById('report') as HTMLElement);
