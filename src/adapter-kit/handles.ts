/** Throw it for a command or a field that the adapter can't honour. The run is then invalid, and the client isn't blamed. */
export class Refusal extends Error {}

/** The handles of one kind, by name. A handle stays in the map after it is closed. */
export class Handles<T> extends Map<string, T> {
  of({ handle }: { handle: string }): T {
    const found = this.get(handle);
    if (found === undefined) throw new Refusal(`there is no such handle as ${handle}`);
    return found;
  }
}

/** Starts a handle, and stops it again if that fails. No `close` follows a failed open, so the handle would otherwise live on. */
export async function startOrStop<T>(start: () => Promise<T>, stop: () => Promise<unknown>): Promise<T> {
  try {
    return await start();
  } catch (error) {
    await Promise.allSettled([stop()]);
    throw error;
  }
}
