import { CREDENTIAL } from '../system/tool.ts';

/** GitHub doesn't tell a step which of its variables hold secrets, so they are recognized by their names and values. */
const SECRET_NAME = /TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|(^|_)(KEY|AUTH|PAT|PASS)(_|$)/i;
const GITHUB_TOKEN = /\b(gh[pousr]|github_pat)_\w{20}/;
const PRIVATE_KEY = /PRIVATE KEY-----/;
/** The runner keeps every file through which a step commands it in this folder, so one that it adds later is hidden too. */
const COMMAND_FILE = /\/_runner_file_commands\//;

/** Hides secrets while others' code runs. The runner's own tokens and command files are hidden even if `allowed`. */
export async function withoutSecrets<T>(allowed: string[], work: () => Promise<T>): Promise<T> {
  const hidden = Object.entries(process.env).filter(([name, value = '']) => {
    const looksSecret = SECRET_NAME.test(name) || GITHUB_TOKEN.test(value) || PRIVATE_KEY.test(value);
    return CREDENTIAL.test(name) || COMMAND_FILE.test(value) || (looksSecret && !allowed.includes(name));
  });
  for (const [name] of hidden) delete process.env[name];
  try {
    return await work();
  } finally {
    Object.assign(process.env, Object.fromEntries(hidden));
  }
}
