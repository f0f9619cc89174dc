import { type Address, pathOf } from '../../domain/positions/address.ts';
import type { UrView } from '../../domain/positions/api.ts';
import { remembered } from '../../domain/values/remembered.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import { Badge } from '../parts/badges.tsx';
import { Fields, moneyOrNothing, namesOfSubject, Party, SubjectName } from '../parts/values.tsx';
import type { Action, Input, Meanwhile } from './action.ts';
import { sincePosition } from './meanwhile.ts';
import { ifProcessed, requeued, submitted } from './receipts.ts';
import { reportOf } from './report-draft.ts';
import { ReportFields } from './report-fields.tsx';

function Target({ address, ur }: { address: Address; ur: UrView }) {
  const { fields } = words;
  return (
    <Fields
      fields={[
        ...namesOfSubject(pathOf(address)),
        [fields.merchant, ur.merchant && <Party cnpj={ur.merchant} name={ur.merchantName} />],
        [fields.acquirer, ur.acquirer && <Party cnpj={ur.acquirer} name={ur.acquirerName} />],
        [fields.dueDay, ur.dueDay && format.day(ur.dueDay)],
        [fields.amountCents, moneyOrNothing(ur.amountCents)],
        [fields.status, ur.status && <Badge state={ur.status} names={words.urStatuses} />],
      ]}
    />
  );
}

/** What an operator learnt about a contract's UR. `sinceCause` is for one that is reached from its discrepancy. */
export function report(address: Address, ur: UrView, sinceCause?: Meanwhile): Action {
  // The same report has the same event id, so it is stored once however often it is sent.
  const eventIdFor = remembered(() => crypto.randomUUID());
  const eventIdOf = (input: Input) => eventIdFor(JSON.stringify(reportOf(ur, input)));
  async function find(input: Input) {
    const [stored] = (await api.list('/webhooks', { provider: 'veflow', externalEventId: eventIdOf(input) })).items;
    return stored && requeued(stored, ifProcessed);
  }
  return {
    wording: words.verbs.report,
    target: <Target address={address} ur={ur} />,
    about: <SubjectName path={pathOf(address)} />,
    needsReason: true,
    fields: (input, change) => <ReportFields ur={ur} input={input} change={change} />,
    dryRun: {
      run: async (input) =>
        api.dryRun('/contracts/{id}/urs/{urId}/report', {
          id: address.id,
          urId: ur.id,
          body: reportOf(ur, input),
        }),
      ifNothing: words.actions.nothing.atAll,
      needsChange: false,
    },
    requests: [
      {
        meanwhile: async () => (await sinceCause?.()) ?? sincePosition(address, ur),
        send: async (input) =>
          submitted(
            await api.post('/contracts/{id}/urs/{urId}/report', {
              id: address.id,
              urId: ur.id,
              body: reportOf(ur, input),
              key: eventIdOf(input),
            }),
            ifProcessed,
          ),
        find,
      },
    ],
  };
}
