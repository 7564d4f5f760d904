import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { goToStart, notePlace, type Place, returnTo } from './place.ts';

/** All that says which view is shown. It lives in the address, so every view has a link. */
export type Route = Partial<Record<'run' | 'line' | 'zoom' | 'search' | 'outcome' | 'family' | 'columns', string>>;

export interface RouteProps {
  route: Route;
  /** Changes the view, but leaves the reader where they are and adds nothing to the browser's history. */
  setRoute(route: Route): void;
}

/** The state of each entry in the browser's history that has been shown. An address that was typed in has none. */
const VISITED = 'visited';
/** Where the reader left each address. */
const places = new Map<string, Place>();

const read = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function linkTo(route: Route): string {
  const pairs = Object.entries(route).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return `#${String(new URLSearchParams(pairs)).replaceAll('%2F', '/').replaceAll('%3A', ':')}`;
}

/** A link to the top of a run's page, or without a run to the grid. It keeps the grid's filters. */
export function linkToRun(route: Route, run: string | undefined): string {
  return linkTo({ ...route, run, line: undefined, zoom: undefined });
}

/**
 * Follows the address. The report's links are followed here too, because the browser does nothing for a link to the address
 * that it already shows.
 */
export function useRoute(): RouteProps {
  const [route, setRoute] = useState(read);
  const [arrival, setArrival] = useState<{ place?: Place }>({});
  useLayoutEffect(() => {
    const arrive = (isReturning: boolean): void => {
      places.set(linkTo(route), notePlace());
      setRoute(read());
      setArrival({ place: isReturning ? places.get(linkTo(read())) : undefined });
    };
    const followHistory = (): void => arrive(history.state === VISITED);
    const followLink = (event: MouseEvent): void => {
      const link = (event.target as Element).closest('a');
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      if (link.hash !== location.hash) history.pushState(VISITED, '', link.href);
      // The link from a run to the grid returns to where the grid was left, as Back does.
      arrive(route.run !== undefined && read().run === undefined);
    };
    history.scrollRestoration = 'manual';
    addEventListener('popstate', followHistory);
    addEventListener('click', followLink);
    return () => {
      removeEventListener('popstate', followHistory);
      removeEventListener('click', followLink);
    };
  }, [route]);
  // This waits for the paint, because the timeline is laid out again once it knows its width.
  useEffect(() => {
    history.replaceState(VISITED, '');
    if (arrival.place) returnTo(arrival.place);
    else goToStart();
  }, [arrival]);
  return {
    route,
    setRoute(next) {
      history.replaceState(VISITED, '', linkTo(next));
      setRoute(next);
    },
  };
}
