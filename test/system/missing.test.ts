import { expect, test } from 'vitest';
import { fixFor, hintedSystem } from '../../src/system/missing.ts';

const [MACOS, LINUX] = [hintedSystem('darwin'), hintedSystem('linux')];

test('a fix names each package and command once', () => {
  const tools = ['npm', 'make', 'cc', 'node.h', 'zstd.h', 'openssl/ssl.h'];
  expect(fixFor(tools, LINUX)).toBe('sudo apt-get install npm make gcc libnode-dev libzstd-dev libssl-dev');
  expect(fixFor(tools, MACOS).split(' && ')).toEqual([
    'brew install node zstd openssl@3',
    'xcode-select --install',
    expect.stringMatching(/^export CPPFLAGS=.* LDFLAGS=/),
  ]);
});

test.each(Object.keys({ ...LINUX.packages, ...LINUX.commands }))("on macOS, the fix for %s is not Linux's", (tool) => {
  expect(fixFor([tool], MACOS)).toMatch(/^(brew install [a-z@\d-]+($| &&)|xcode-select|open -a|rustup|nvm)/);
  expect(fixFor([tool], MACOS)).not.toMatch(/apt-get|systemctl/);
});
