import { execa } from 'execa';
import { expect, test } from 'vitest';

/** The witness's cache key, in a process whose report has this version of glibc, or none. */
async function keyWith(glibcVersionRuntime) {
  const script = `
    process.report.getReport = () => ({ header: ${JSON.stringify({ glibcVersionRuntime })} });
    const { addonEntry } = await import('./src/environment/witness/librdkafka/addon.ts');
    console.log(addonEntry().key.platform);`;
  return (await execa('node', ['--import', 'tsx', '--input-type=module', '-e', script])).stdout;
}

test.runIf(process.platform === 'linux')('the witness is cached apart for each C library', async () => {
  expect([await keyWith('2.31'), await keyWith(undefined)]).toEqual([
    `linux-${process.arch}-glibc-2.31`,
    `linux-${process.arch}-musl`,
  ]);
});
