import { describe, expect, test } from 'vitest';
import { declarationOf } from '../../../src/program/admin/calls.ts';
import { aclList, READ, READERS } from '../../verifier/stories/admin.ts';
import { at, command, range } from './examples.ts';

// What is wrong with a change although each fact has the state that the call asked for.

const flawsOf = (call, observed) =>
  declarationOf(call).findFlaws({ command: call, isDone: true, concurrent: [], wasSentTo: () => false, ...observed });

describe('a deletion of records', () => {
  const deletion = command('delete_records', { offsets: { ...at(0), offset: 3 } });
  const MISSING = { ...range('0', '0'), range: null };
  const reporting = (low) => ({ outcomes: [{ ...at(0), low }] });
  const observed = { result: reporting('3'), before: range('0', '5'), after: range('3', '5') };

  test.each([
    ['reports the new low watermark', {}],
    ['reports no watermark', { result: { outcomes: null } }],
    ['meets a send', { after: range('3', '6'), wasSentTo: () => true }],
    ['was not reported as done', { isDone: false, result: reporting('-1') }],
    ['names a partition that does not exist', { result: reporting(null), before: MISSING, after: MISSING }],
  ])('has no flaw if it %s', (_name, fields) => expect(flawsOf(deletion, { ...observed, ...fields })).toEqual([]));

  test('must not report the low watermark that it found', () => {
    expect(flawsOf(deletion, { ...observed, result: reporting('0') })).toEqual([
      { check: 'wrong-answer', claimed: 'low watermark 0', phase: 'after', shown: 'low watermark 3' },
    ]);
  });

  test('must not take the partition with it', () => {
    expect(flawsOf(deletion, { ...observed, after: MISSING })).toMatchObject([
      { check: 'wrong-answer', claimed: 'low watermark 3' },
      { check: 'side-effect', before: 'high watermark 5' },
    ]);
  });
});

test.each([
  ['fails as a whole', undefined],
  ['succeeds as a whole', { outcomes: null }],
  ['does not say what its filter matched', { outcomes: [{ acl: READERS, deleted: null }] }],
])('a deletion of ACLs that %s has misreported nothing', (_name, result) => {
  const deletion = command('delete_acls', { filters: READERS });
  expect(flawsOf(deletion, { result, before: aclList(READ), after: aclList() })).toEqual([]);
});
