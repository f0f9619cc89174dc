import { PROVIDER_NAMES } from '../../domain/senders/registry.ts';
import { columnsOf } from '../../domain/spreadsheets/columns.ts';
import { loadProfile, loadSenders } from '../../lib/profile-file.ts';
import { type Diagnosis, diagnose, diagnoseConfigured } from '../check/diagnose.ts';
import { Subcommand } from '../command.ts';
import { PROFILE, PROVIDER, SENDERS, settingOf, type Texts } from '../input/options.ts';
import { printColumns } from '../output/lists.ts';
import { readBodyFile } from '../output/preview.ts';
import { fail, print, printFields, printJson } from '../output/print.ts';

const SHOWN_URS = 10;

const UR_COLUMNS = columnsOf<NonNullable<Diagnosis['urs']>[number]>(
  { field: 'urId', key: 'id' },
  'status',
  'dueDate',
  'amountCents',
  'receivedCents',
  { key: 'paidOn', heading: 'Paid on' },
  'acquirer',
  'scheme',
);

const CANDIDATE_COLUMNS = columnsOf<Diagnosis['candidates'][number]>(
  { key: 'entry' },
  { key: 'path' },
  { key: 'samples', value: (one) => one.samples.join(' | ') },
);

type Report = Omit<Diagnosis, 'found'> & { readonly found: object };

type CheckOptions = Texts<'veflowProfile' | 'senders'> & { provider: string; json?: boolean };

function diagnoserFor({ provider, ...options }: CheckOptions): (bytes: Uint8Array) => Report {
  const builtIn = PROVIDER_NAMES.find((name) => name === provider);
  if (builtIn) {
    const profile = loadProfile(settingOf('veflowProfile', options));
    return (bytes) => diagnose(bytes, builtIn, profile);
  }
  const senders = new Map(Object.entries(loadSenders(settingOf('senders', options))));
  const props = senders.get(provider);
  if (!props) throw new Error(`--provider must be one of ${[...PROVIDER_NAMES, ...senders.keys()].join(', ')}.`);
  return (bytes) => diagnoseConfigured(bytes, provider, props);
}

export const check = () =>
  new Subcommand('check', 'read payload files offline, and say what was found or what the profile lacks')
    .argument('<file...>', 'bodies, or - for standard input')
    .setting(...PROFILE)
    .setting(...SENDERS)
    .option(...PROVIDER)
    .takesJson()
    .action(async (files: string[], options: CheckOptions) => {
      const read = diagnoserFor(options);
      const reports = [];
      for (const file of files) {
        const diagnosis = read(await readBodyFile(file));
        const { found, ...details } = diagnosis;
        reports.push({ file, ok: details.problems.length === 0, ...found, ...details });
        if (!options.json) printDiagnosis(file, diagnosis);
      }
      if (options.json) printJson(reports);
      if (reports.some(({ ok }) => !ok)) fail();
    });

function printDiagnosis(file: string, { found, urs, problems, warnings, notes, candidates }: Report): void {
  print(`${file}: ${problems.length > 0 ? 'needs attention' : warnings.length > 0 ? 'read, with a warning' : 'ok'}`);
  printFields({ ...found, ...(urs && { URs: urs.length }) });
  printColumns(UR_COLUMNS, urs?.slice(0, SHOWN_URS) ?? []);
  for (const problem of problems) print(`problem: ${problem}`);
  for (const warning of warnings) print(`warning: ${warning}`);
  for (const note of notes) print(`note: ${note}`);
  if (candidates.length > 0) {
    print('If one of these fields is what an entry should read, put its path in that entry of the profile:');
    printColumns(CANDIDATE_COLUMNS, candidates);
  }
  print();
}
