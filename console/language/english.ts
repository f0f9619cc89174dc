import type { Role } from '../../domain/api/roles.ts';
import type { DiscrepancyView } from '../../domain/api/schemas.ts';
import type { Grouping, Movement, Standing, TotalName } from '../../domain/book/vocabulary.ts';
import type { Collection } from '../../domain/positions/address.ts';
import type { ContractStatus, DiscrepancyKind, UrStatus } from '../../domain/positions/statuses.ts';
import type { Fault } from '../../domain/values/invalid-payload.ts';
import type { Failure, Outcome, TrailEntry, Webhook } from '../../domain/webhooks/webhook.ts';
import { formatsFor } from './formats.ts';

type Names<Name extends string> = Record<Name, string>;

type Figure = Movement | 'openingCents' | 'closingCents';

const locale: string = 'en-GB';
const format = formatsFor(locale, { day: 'numeric', month: 'short', year: 'numeric' });
const { counted, number } = format;

const words = {
  language: 'English',

  common: {
    any: 'Any',
    yes: 'Yes',
    no: 'No',
    cancel: 'Cancel',
    close: 'Close',
    clear: 'Clear filters',
    loading: 'Loading…',
    previous: 'Previous',
    next: 'Next',
    rows: (first: number, last: number, isLast: boolean) =>
      `Rows ${number(first)} to ${number(last)}${isLast ? ` of ${number(last)}` : ', and there are more'}`,
    showAll: (count: number) => `Show all ${number(count)}`,
    showFewer: 'Show fewer',
    status: 'Status',
    from: 'From',
    to: 'To',
    when: 'When (São Paulo)',
    nothingMatches: 'Nothing matches these filters',
    noSuchPage: 'There is no such page',
  },

  periods: {
    thisWeek: 'This week',
    thisMonth: 'This month',
    lastMonth: 'Last month',
    backwards: 'The first date is later than the last.',
  },

  trouble: {
    noAnswer: 'The server does not answer. Is it still running?',
    late: 'The server is taking long to answer.',
    byStatus: {
      400: 'A filter, a field or the address has a value that cannot be used.',
      401: 'Open the link that `veflow-webhooks console` printed.',
      403: 'You are not allowed to do this.',
      404: 'This was not found.',
      409: 'This can no longer be done: it has changed meanwhile, or is older than what the stack keeps.',
      422: 'The book is too large to total whole. The page of URs can filter it by date.',
    },
    failed: (status: number, detail: string) => `A request failed with status ${status}. ${detail}`,
    reload: 'Part of the console could not be loaded. Reload the page.',
    outOfDate: 'What is shown may be out of date.',
    retrying: 'This could not be loaded. The console keeps trying.',
    tryAgain: 'Try now',
  },

  signIn: {
    signIn: 'Sign in',
    again: 'Sign in again',
    signOut: 'Sign out',
    signedOut: 'You have signed out',
    failed: 'The console could not be opened',
    expired: 'Your sign-in has expired.',
    refused: 'The stack does not accept this sign-in. Whoever deployed it should check its console settings.',
    noAccess: 'You have no access to this console',
    askForAccess: 'Ask whoever runs it to make you a viewer or an operator, and then sign in again.',
    roles: { viewer: 'Viewer', operator: 'Operator' } satisfies Names<Role>,
  },

  collections: {
    contracts: 'Contracts',
    agendas: 'Agendas',
    payments: 'Payments',
    orders: 'Orders',
    transfers: 'Transfers',
    'bank-accounts': 'Bank accounts',
  } satisfies Names<Collection>,

  resources: {
    contracts: 'Contract',
    agendas: 'Agenda',
    payments: 'Payment',
    orders: 'Order',
    transfers: 'Transfer',
    'bank-accounts': 'Bank account',
  } satisfies Names<Collection>,

  contractStatuses: {
    REGISTERING: 'Registering',
    AWAITING_SETTLEMENT: 'Awaiting settlement',
    SETTLING: 'Settling',
    SETTLED: 'Settled',
    CANCELLED: 'Cancelled',
  } satisfies Names<ContractStatus>,

  urStatuses: {
    OPEN: 'Open',
    UNSETTLED: 'Unsettled',
    PARTIALLY_SETTLED: 'Partly settled',
    CANCELLED: 'Cancelled',
    SETTLED: 'Settled',
  } satisfies Names<UrStatus>,

  billingStatuses: {
    PENDING: 'Pending',
    AWAITING_RISK_ANALYSIS: 'Awaiting risk analysis',
    AUTHORIZED: 'Authorised',
    OVERDUE: 'Overdue',
    DUNNING_REQUESTED: 'Dunning requested',
    CONFIRMED: 'Confirmed',
    RECEIVED: 'Received',
    RECEIVED_IN_CASH: 'Received in cash',
    DUNNING_RECEIVED: 'Received after dunning',
    REFUND_REQUESTED: 'Refund requested',
    REFUND_IN_PROGRESS: 'Refund in progress',
    CHARGEBACK_REQUESTED: 'Chargeback requested',
    CHARGEBACK_DISPUTE: 'Chargeback in dispute',
    AWAITING_CHARGEBACK_REVERSAL: 'Awaiting chargeback reversal',
    REFUNDED: 'Refunded',
    BANK_PROCESSING: 'With the bank',
    DONE: 'Done',
    FAILED: 'Failed',
    CANCELLED: 'Cancelled',
    CANCELED: 'Cancelled',
    ACTIVE: 'Active',
    PAID: 'Paid',
    EXPIRED: 'Expired',
    AWAITING_APPROVAL: 'Awaiting approval',
    APPROVED: 'Approved',
    REJECTED: 'Rejected',
  },

  book: {
    title: 'Book',
    totals: {
      urs: 'URs',
      receivedCents: 'Received',
      upcomingCents: 'Upcoming',
      overdueCents: 'Overdue',
      shortCents: 'Short',
      unreadable: 'Unreadable',
    } satisfies Names<TotalName>,
    meanings: {
      urs: 'Not counting the released',
      receivedCents: 'Paid, in whole or in part',
      upcomingCents: 'Owed, and not yet late',
      overdueCents: 'Owed after the due day',
      shortCents: 'Settled for less than the amount',
    },
    standings: {
      UPCOMING: 'Upcoming',
      OVERDUE: 'Overdue',
      SETTLED: 'Settled',
      RELEASED: 'Released',
    } satisfies Names<Standing>,
    groupings: {
      day: 'Day',
      month: 'Month',
      age: 'Age',
      merchant: 'Merchant',
      acquirer: 'Acquirer',
      scheme: 'Scheme',
      contract: 'Contract',
    } satisfies Names<Grouping>,
    by: (grouping: string) => `By ${grouping.toLowerCase()}`,
    byDueDate: 'By due date',
    asTable: 'The same figures as a table',
    today: 'Today',
    notStated: 'Not stated',
    readAt: (time: string) => `Read at ${time}, São Paulo time`,
    unreadable: (count: number) =>
      `${counted(count, 'UR has', 'URs have')} a date or an amount that cannot be read. Only what is known is counted.`,
    failed: (count: number) => `These totals may be incomplete: ${counted(count, 'notification')} failed.`,
    waiting: (count: number) =>
      `These totals may be incomplete: ${counted(count, 'notification is', 'notifications are')} still being applied.`,
    see: 'See which',
    empty: 'No contract has a UR yet',
    emptyThen: 'The book had no UR on that day',
    rebuilding: (left: number) =>
      `These totals may change: the stack is working its positions out again after a deploy${left > 0 ? `, with ${number(left)} to go` : ''}.`,
    notRebuilt: (count: number) =>
      `These totals may be wrong: ${counted(count, 'contract or agenda', 'contracts or agendas')} could not be worked out again after a deploy.`,
    onDay: 'As of',
    endOfLastMonth: 'End of last month',
    pastDay: (day: string) => `This is the book at the end of ${day}, by all that is known now.`,
    futureDay: (day: string) => `This is how the book will stand on ${day} if nothing more is paid.`,
    age: (isOverdue: boolean, least: number, most: number | undefined) => {
      const days = !most
        ? `over ${number(least - 1)}`
        : least > 0
          ? `${number(least)} to ${number(most)}`
          : `up to ${most}`;
      return `${isOverdue ? 'Overdue by' : 'Due in'} ${days} days`;
    },
    nameOrCnpj: 'Name or CNPJ',
    noSuchName: (text: string) => `No name in the book has “${text}” in it.`,
    whichName: (count: number, some: string) => `${number(count)} names match. Type more of one, or its CNPJ: ${some}.`,
  },

  month: {
    title: 'Month',
    rollForward: 'Roll-forward',
    allEntries: 'All entries',
    download: 'Download the close',
    notOver: 'The close can be downloaded once the month is over.',
    cash: 'Cash by day',
    noCash: 'Nothing was received in this month.',
  },

  journal: {
    title: 'Journal',
    entries: 'Entries',
    movement: 'Movement',
    recorded: 'Recorded (São Paulo)',
    figures: {
      openingCents: 'Opening',
      addedCents: 'Added',
      raisedCents: 'Raised',
      reducedCents: 'Reduced',
      receivedCents: 'Received',
      shortCents: 'Short',
      releasedCents: 'Released',
      excessCents: 'Excess',
      closingCents: 'Closing',
    } satisfies Names<Figure>,
    meanings: {
      openingCents: 'Owed at the start',
      addedCents: 'New URs',
      raisedCents: 'Amounts that rose',
      reducedCents: 'Amounts that fell',
      receivedCents: 'Paid, less reversals',
      shortCents: 'Settled for less',
      releasedCents: 'No longer expected',
      excessCents: 'Paid above the amount',
      closingCents: 'Owed at the end',
    } satisfies Names<Figure>,
  },

  agenda: {
    amountField: 'Amount to total',
    past: 'Date passed',
    removed: 'Removed',
    meanings: {
      urs: 'Not counting the removed',
      upcomingCents: 'Offered, and not in the book',
      overdueCents: 'Offered for a day that has ended',
    },
  },

  urs: {
    title: 'URs',
    dueDate: 'Due date',
    dueFrom: 'Due from',
    dueTo: 'Due until',
    standing: 'Standing',
    amount: 'Amount',
    countsIn: 'Counts in',
    id: 'UR id',
    removed: 'Left the list',
    none: 'No notification has named a UR',
    download: 'Download xlsx',
    downloading: (count: number) => `Reading… ${counted(count, 'row')}`,
    downloadFailed: 'No file was made.',
  },

  position: {
    life: 'Life of the contract',
    noStatus: 'No notification has given it a status yet.',
    notHeld: 'No position is held under this id',
    noneYet: 'None has arrived yet',
    lastChange: 'Last change (São Paulo)',
    revision: 'Revision',
    deleted: 'Deleted',
    asSent: 'Fields as sent',
    asItWas: (time: string) => `This is how it stood at ${time}.`,
    asItIs: 'See it as it is now',
    notifications: 'Notifications',
    staleNotifications: 'See the stale ones',
    allNotifications: 'These are the newest. See all',
    failedNews: (count: number, time: string) =>
      `${count === 1 ? `A notification of ${time}` : counted(count, 'notification')} about this contract failed, and may hold news of this UR.`,
    seeFailure: 'See the failure',
    effect: 'Effect',
    effects: {
      APPLIED: 'Changed the position',
      UNCHANGED: 'Said what was already held',
      STALE: 'Behind what was already held, so it changed nothing',
      IGNORED: 'Has no action',
      VOIDED: 'Was voided, and counts no more',
      ANNOUNCED: 'Was announced to subscribers',
    } satisfies Names<Outcome | 'VOIDED' | 'ANNOUNCED'>,
  },

  history: {
    title: 'History',
    none: 'No change has been recorded.',
    firstSeen: 'First seen',
    change: (before: string, after: string) => `from ${before} to ${after}`,
    set: (after: string) => `set to ${after}`,
    cleared: (before: string) => `was ${before}, and is now empty`,
    relisted: 'Came back to the list',
    restored: 'Restored',
    released: 'Released',
    owedAgain: 'No longer released',
    urs: ({ added, removed, changed }: Record<'added' | 'removed' | 'changed', number>) =>
      `${counted(added, 'UR')} came, ${number(removed)} left and ${number(changed)} changed`,
    partlyKnown: 'More may have changed than is on record',
    webhook: 'Webhook',
    asItWas: 'As it was then',
    partial: (count: number) => `These are the newest ${counted(count, 'change')}. There are earlier ones.`,
    more: 'Load more',
  },

  discrepancies: {
    title: 'Discrepancies',
    one: 'Discrepancy',
    kind: 'Kind',
    subject: 'About',
    detail: 'What is wrong',
    kinds: {
      MISSED: 'Missed',
      DROPPED: 'Dropped',
      UNLISTED: 'Unlisted',
      INCONSISTENT: 'Inconsistent',
      STEP_BACK: 'Step back',
      UNREADABLE: 'Unreadable',
    } satisfies Names<DiscrepancyKind>,
    missed: (day: string) => `It was due on ${day}, and no notification since then says whether it was paid.`,
    stepBack: (late: string, held: string) => `“${late}” arrived after “${held}”.`,
    missing: (field: string) => `${field} is missing.`,
    illegible: (field: string, value: string) => `${field} is “${value}”, which cannot be read.`,
    unlisted: 'Its contract’s list has never named it.',
    reasons: {
      LEFT_LIST: () => 'It left its contract’s list while money was owed.',
      CONTRACT_CANCELLED: () => 'Its contract was cancelled while money was owed.',
      OVERPAID: (received) => `It received ${received}, which is more than its amount.`,
      NOTHING_RECEIVED: () => 'It is said to be paid, with nothing received.',
      OTHER_AMOUNT: (received, stated) =>
        `It counts as having received ${received}, and a notification says ${stated}.`,
      CONTRACT_SETTLED: () => 'Money is still owed, though its contract is settled.',
    } as Record<NonNullable<DiscrepancyView['reason']>, (received: string, stated: string) => string>,
    none: 'No discrepancy is open',
    closed: 'The discrepancy is no longer open.',
    seeAll: 'See all open',
    seeDismissed: 'See the dismissed ones',
    show: 'Show',
    openOnes: 'Open',
    dismissedOnes: 'Dismissed',
  },

  webhooks: {
    title: 'Webhooks',
    live: 'Live refresh',
    received: 'Received (São Paulo)',
    lastReceived: 'Last received',
    processed: 'Processed',
    state: 'State',
    provider: 'Provider',
    action: 'Action',
    deliveries: 'Deliveries',
    about: 'About',
    failure: 'Failure',
    dismissed: 'Dismissed',
    accepted: 'Accepted',
    statedStatus: 'Status it carried',
    eventType: 'Event type',
    eventId: 'Event id',
    resource: 'Resource',
    states: {
      RECEIVED: 'Waiting',
      PROCESSED: 'Processed',
      FAILED: 'Failed',
      APPLIED: 'Applied',
      UNCHANGED: 'Unchanged',
      STALE: 'Stale',
      IGNORED: 'Ignored',
      DISMISSED: 'Dismissed',
      VOIDED: 'Voided',
    } satisfies Names<Webhook['status'] | Outcome | 'DISMISSED' | 'VOIDED'>,
    failureKinds: {
      INVALID_PAYLOAD: 'Invalid payload',
      RETRIES_EXHAUSTED: 'Retries exhausted',
      PROFILE_CHANGED: 'Profile changed',
    } satisfies Names<Failure['failureKind']>,
    actionTypes: {
      LIST_URS: 'List URs',
      UPDATE_CONTRACT: 'Update contract',
      UPDATE_UR: 'Update UR',
      REPORT_UR: 'Operator’s report',
      PAYMENT_PAID: 'Payment paid',
      UPDATE_PAYMENT: 'Update payment',
      UPDATE_ORDER: 'Update order',
      UPDATE_TRANSFER: 'Update transfer',
      UPDATE_BANK_ACCOUNT: 'Update bank account',
      NONE: 'None',
    },
  },

  payload: {
    title: 'Payload',
    bytes: (count: number) => counted(count, 'byte'),
    notJson: 'not readable as JSON',
    clipped: 'only the start is shown',
    download: 'Download',
    operatorsOnly: 'This body is too large or is not JSON, so only an operator can see it.',
    show: 'Show',
  },

  repeats: {
    one: 'Differing repeat',
    mark: 'Repeat to look into',
    open: (count: number) =>
      `${counted(count, 'other body', 'other bodies')} came under the same event id. A repeat is applied only if you import it.`,
    unknown: 'Whether a repeat had another body cannot be checked just now.',
    unreviewed: (count: number) =>
      `${counted(count, 'webhook has', 'webhooks have')} a differing repeat that nobody has looked into.`,
    beforeDismissing: (count: number) =>
      `${counted(count, 'webhook')} came again with another body, which may be the whole one. Dismissing does not apply it: open the webhook and import it.`,
    cameMeanwhile: 'It came again with another body.',
  },

  trail: {
    title: 'Audit trail',
    what: 'What',
    who: 'Who',
    reason: 'Reason',
    before: 'Before',
    system: 'The stack',
    act: (done: string, who: string, time: string) => `${done} by ${who} on ${time}`,
    actions: {
      IMPORT: 'Imported',
      REPORT: 'Reported',
      VOID: 'Voided',
      REPLAY: 'Replayed',
      DISMISS: 'Dismissed',
      ACCEPT: 'Accepted',
      REBUILD: 'Rebuilt',
      IMPORT_REPEAT: 'Repeat imported',
      DISMISS_REPEAT: 'Repeat set aside',
    } satisfies Names<TrailEntry['action']>,
  },

  failures: {
    title: 'Failures',
    seeDismissed: 'See the dismissed ones',
    noneOpen: 'None open',
    noneOpenBut: (dismissed: number, isMore: boolean) =>
      `None open, ${number(dismissed)}${isMore ? '+' : ''} dismissed`,
    explanation: 'A webhook that cannot be processed is kept, and shows here with its cause.',
    partial: (count: number) => `These are the newest ${counted(count, 'failure')}. This command replays all:`,
    asRecorded: 'As the log has it',
    body: 'The body',
    faults: {
      NOT_JSON: () => 'The body is not a JSON object, and may have been cut short',
      MISSING: (field: string) => `${field} is missing`,
      MALFORMED: (field: string) => `${field} is not in a form that can be read`,
      UNKNOWN_VALUE: (field: string, value: string) => `${field} is “${value}”, which is not a known value`,
      TOO_LARGE: (field: string) => `${field} is over the size limit`,
      TOO_OLD: () => 'It is older than webhooks that retention has deleted',
      CONFLICT: (field: string) => `${field} contradicts another part of the body`,
      UNREAD_LIST: (field: string) => `${field} may hold URs, and the profile does not read it`,
    } as Record<Fault['kind'], (field: string, value: string) => string>,
    kinds: {
      INVALID_PAYLOAD: 'The body cannot be read',
      RETRIES_EXHAUSTED: 'Processing kept failing until its retries ran out',
      PROFILE_CHANGED: 'Today’s profile cannot read this contract’s earlier webhooks',
    } satisfies Names<Failure['failureKind']>,
  },

  report: {
    status: 'What happened',
    received: 'Received in all (R$)',
    inFull: 'The whole amount',
    on: 'On',
    notYet: 'The day cannot be later than today.',
    whichAmount: 'Give what was received, such as 1500 or 1,500.00.',
  },

  actions: {
    title: 'Actions',
    all: (verb: string, count: number) => `${verb} all ${number(count)}`,
    cause: 'Cause',
    reason: 'Reason',
    optionalReason: 'Reason (optional)',
    exhausted: (count: number) =>
      `${counted(count, 'webhook')} ran out of retries. The body may be good and only partly applied, so replay before you dismiss.`,
    refused: (count: number, all: number) => `${number(count)} of ${number(all)} could not be done.`,
    waiting: (count: number) => `${number(count)} still waiting`,
    unchanged: (count: number, all: number) => (all === 1 ? 'Nothing changed' : `${number(count)} changed nothing`),
    overtaken: (count: number, all: number) =>
      `${all === 1 ? 'Not done' : `${number(count)} not done`}, because of what happened meanwhile`,
    why: {
      UNCHANGED: 'The position already says the same, or later notifications have overtaken it.',
      STALE: 'Later notifications have overtaken it.',
      IGNORED: 'This kind of notification has no action.',
    },
    meanwhile: 'This cannot be done as it stands, because of what happened meanwhile.',
    changedAt: (time: string) => `A notification changed it on ${time}.`,
    lookAgain: 'Nothing was done: things have changed since this was shown. Look again.',
    willChange: 'What will change',
    andMore: (count: number) => `And ${number(count)} more.`,
    inReceived: 'Received, in all',
    inOwed: 'Owed, in all',
    wouldFail: 'This body cannot be read either, so its import would fail.',
    nothing: {
      overtaken: 'Nothing would change: later notifications have overtaken it, or already say the same.',
      today: 'Nothing would change in today’s figures.',
    },
    open: 'Open',
    verbs: {
      replay: {
        name: 'Replay',
        question: (count: number) => `Replay ${counted(count, 'webhook')}?`,
        explanation:
          "Each is processed again with today's profile. Nothing is applied twice, and no position goes back.",
        done: (count: number) => `${number(count)} processed`,
        failed: (count: number) => `${number(count)} failed again`,
      },
      dismiss: {
        name: 'Dismiss',
        question: (count: number) => `Dismiss ${counted(count, 'webhook')}?`,
        explanation: 'Each stays stored and failed, and stops counting towards the alarm. It can still be replayed.',
        done: (count: number) => `${number(count)} dismissed`,
      },
      accept: {
        name: 'Accept',
        question: () => 'Accept this step back?',
        explanation:
          'What this webhook says will stand, for all that it names, as if nothing before it had been further along. Money counted as received may be taken back, and subscribers are told.',
        done: () => 'Accepted and applied',
        failed: () => 'Accepted, but it failed',
      },
      acceptDiscrepancy: {
        name: 'Accept',
        question: () => 'Accept this step back?',
        explanation: 'The later status will stand, for this alone. Subscribers are told.',
        done: () => 'Accepted and applied',
        failed: () => 'Accepted, but it failed',
      },
      report: {
        name: 'Report',
        question: () => 'Report what happened to this UR',
        explanation:
          'For what you learnt from VeFlow or the bank. It counts as of the day that you give, and can be voided.',
        done: () => 'Reported',
        failed: () => 'Reported, but it failed',
      },
      void: {
        name: 'Void',
        question: () => 'Void this webhook?',
        explanation: 'It will count no more, for good, in today’s figures or in past ones. Its record stays.',
        done: () => 'Voided',
        failed: () => 'It could not be voided',
      },
      dismissRepeat: {
        name: 'Set aside',
        question: () => 'Set this repeat aside?',
        explanation: 'It is marked as looked into, and is not applied. It can still be imported.',
        done: () => 'Repeat set aside',
      },
      import: {
        name: 'Import',
        question: () => 'Import this repeat?',
        explanation: 'It becomes a webhook of its own, which ranks by when it came. The first stays as it is.',
        done: () => 'Imported and processed',
        failed: () => 'Imported, but it failed',
      },
      dismissDiscrepancy: {
        name: 'Dismiss',
        question: () => 'Dismiss this discrepancy?',
        explanation: 'No figure changes. It stays closed unless something new causes it.',
        done: () => 'Discrepancy dismissed',
      },
    },
  },

  search: {
    title: 'Search',
    placeholder: 'Search any id',
    nothing: 'Nothing has this id',
    hint: 'Give the whole id of a contract, agenda, payment, webhook or UR of a contract, or an Idempotency-Key.',
  },

  welcome: {
    title: 'No webhook has arrived yet',
    local: 'Paste this in a terminal. It imports a made-up contract, which shows here within seconds.',
    localSenders: 'The terminal that started this server has the URL and the token for a sender.',
    signedIn: 'Once VeFlow has this stack’s URL and token, its first notification shows here within seconds.',
    deployed: 'This prints the URL and the token to give to VeFlow. Its first notification shows here within seconds.',
  },
};

export const english = { locale, format, words };

/** Every other language has this type, so none can lack a word. */
export type Language = typeof english;
