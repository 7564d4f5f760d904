import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { beforeEach, expect, test } from 'vitest';
import { loadSubject } from '../../../src/catalog/subjects.ts';
import { pypi } from '../../../src/subject/ecosystems/pypi.ts';
import { installSubject } from '../../../src/subject/install.ts';
import { resolveSubject } from '../../../src/subject/resolve.ts';
import { listCache } from '../../../src/system/cache-contents.ts';
import { digestFile } from '../../../src/system/digest.ts';
import { task } from '../../support/clusters.ts';
import { testlabJson } from '../../support/command.ts';
import { scratch } from '../../support/scratch.ts';
import { hideTools, setVariables, writeProgram } from '../../support/stand-ins.ts';
import { describeWith } from '../../support/tools.ts';

function checkout(source, name = 'Tiny_Client') {
  const files = {
    'pyproject.toml': '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
    'backend.py': readFileSync('test/fixtures/python/backend.py'),
    NAME: name,
    'tiny.py': source,
  };
  const nested = Object.entries(files).map(([file, content]) => [`check öut/${file}`, content]);
  return join(scratch(Object.fromEntries(nested)), 'check öut');
}

function resolveTiny(
  candidate,
  version = '1.0rc1',
  { python = 'python3', adapter = 'import tiny; print(tiny.NAME)' } = {},
) {
  const directory = scratch({
    'src/adapter.py': adapter,
    'testlab.yaml': JSON.stringify({
      schema: 1,
      id: 'tiny',
      package: { ecosystem: 'pypi', name: 'tiny-client', version },
      command: [python, 'src/adapter.py'],
      capabilities: ['producer'],
    }),
  });
  return resolveSubject(loadSubject(join(directory, 'testlab.yaml'), candidate), task);
}

/** What the adapter prints, when it is started as the harness would start it. */
async function behaviourOf(candidate, options) {
  const { launch } = await installSubject(await resolveTiny(candidate, undefined, options), task);
  return (await execa(launch.program, launch.args, { cwd: launch.cwd, env: launch.env, extendEnv: false })).stdout;
}

/** Makes a folder of wheels pip's only registry. */
const serveFrom = (directory) => setVariables({ PIP_NO_INDEX: '1', PIP_FIND_LINKS: directory });

describeWith(['python3', 'tar'], 'a Python package', () => {
  beforeEach(() => setVariables({ TESTLAB_CACHE: scratch() }));

  test('of one version is the registry’s, a checkout’s or an sdist’s, as it was asked for', async () => {
    const registry = scratch();
    serveFrom(registry);
    const wheel = await pypi.pack(checkout('NAME = "released"'), registry, task);
    expect(await behaviourOf(undefined)).toBe('released');
    expect(await behaviourOf(checkout('NAME = "checkout"'))).toBe('checkout');

    const sdist = join(scratch(), 'tiny_client-1.0rc1.tar.gz');
    for (const name of ['first', 'second']) {
      await execa('tar', ['czf', sdist, '-C', dirname(checkout(`NAME = "${name}"`)), 'check öut']);
      expect(await behaviourOf(sdist)).toBe(name);
    }

    rmSync(wheel);
    expect(await behaviourOf(undefined), 'from the warm cache').toBe('released');
  });

  test('is installed once, however often its adapter is edited', async () => {
    const wheel = await pypi.pack(checkout('NAME = "one"'), scratch(), task);
    expect(await behaviourOf(wheel)).toBe('one');
    expect(await behaviourOf(wheel, { adapter: 'import tiny; print(tiny.NAME * 2)' })).toBe('oneone');
    const kinds = (await listCache()).map(({ name }) => name.split('-')[0]);
    expect(kinds.sort()).toEqual(['candidate', 'client', 'subject', 'subject']);
  });

  test('is installed and run by the interpreter that its command names, and not the one on PATH', async () => {
    const wheel = await pypi.pack(checkout('NAME = "one"'), scratch(), task);
    const python = await pypi.program('python3', task);
    hideTools({ PATH: scratch() });
    expect(await behaviourOf(wheel, { python })).toBe('one');
  });

  test('is packed by setuptools to the same bytes, whatever was built in the checkout before', async () => {
    const directory = scratch({
      'pyproject.toml': '[project]\nname = "tiny-client"\nversion = "1.0"',
      'tiny/__init__.py': '',
    });
    const digest = async () => digestFile(await pypi.pack(directory, scratch(), task));
    const clean = await digest();
    writeProgram(join(directory, 'build/lib/tiny/deleted.py'), '');
    expect(await digest()).toBe(clean);
  });

  test.each([
    ['does not build', () => checkout('NAME = '), /failed to pack the candidate in .*SyntaxError/s],
    ['is another package', () => checkout('', 'other'), 'is the package other, and the subject is tiny-client'],
    ['is no project', () => scratch(), 'has neither a pyproject.toml nor a setup.py'],
    ['is no wheel', () => join(scratch({ 'a.whl': 'text' }), 'a.whl'), 'It is not a wheel'],
  ])('that %s is named', (_what, candidate, message) => expect(resolveTiny(candidate())).rejects.toThrow(message));

  test.each([
    ['9.9.9', /fetch a wheel of tiny-client 9\.9\.9 for Python 3\..*No matching distribution/s],
    ['1.*', '"1.*" is not an exact version'],
  ])('in the version %s is not found', async (version, message) => {
    serveFrom(scratch());
    await expect(resolveTiny(undefined, version)).rejects.toThrow(message);
  });

  test.each([
    ['no Python', undefined, 'needs `python3`', 'python3'],
    [
      'an old Python',
      'import sys; sys.version_info = (3, 8, 18)',
      /needs Python 3\.10 or later .* is 3\.8\.18/,
      'python3',
    ],
    ['no pip', 'import sys; sys.modules["pip"] = None', 'needs `pip`', 'python3-pip'],
  ])('on a machine with %s is a gap that doctor names', async (_what, disguise, problem, debian) => {
    const bin = scratch();
    if (disguise) {
      writeFileSync(join(bin, 'sitecustomize.py'), disguise);
      writeProgram(join(bin, 'python3'), `PYTHONPATH='${bin}' exec '${await pypi.program('python3', task)}' "$@"`);
    }
    hideTools({ PATH: bin });
    const { json } = await testlabJson(['doctor']);
    const check = json.checks.find(({ id }) => id === 'subject/confluent-python');
    expect(check.problem).toMatch(problem);
    expect(check.fix).toBe(`sudo apt-get install ${debian}`);
  });
});
