import { withQuery } from '../../client/operator-client.ts';

// While faults run, any part of a history may have arrived. So a total has no one right value, but it has a ceiling.

const NOTHING = { urs: 0, receivedCents: 0, owedCents: 0 };
const NAMES = Object.keys(NOTHING);

const sumOf = (all) => Object.fromEntries(NAMES.map((name) => [name, all.reduce((sum, one) => sum + one[name], 0)]));

/** Each UR that a history names, once, with the most that was ever said of it. A settlement may leave its sum unsaid. */
function ceilingOf({ dispatches, banked, mistakes, fetched }) {
  const blocks = [...dispatches.map(({ body }) => body), fetched?.answer].flatMap((body) => body?.titulos ?? []);
  const reported = banked?.payments.reduce((sum, { cents }) => sum + cents, 0) ?? 0;
  const urs = [...Map.groupBy(blocks, ({ guid }) => guid).values()].map((said) => {
    const most = (field) => Math.max(...said.map((block) => Math.round((block[field] ?? 0) * 100)));
    const settled = mistakes || said.some(({ status }) => status === 'Liquidada') ? most('valorGarantido') : 0;
    const receivedCents = Math.max(most('valorLiquidado'), settled, reported);
    return { urs: 1, receivedCents, owedCents: most('valorGarantido') };
  });
  return sumOf(urs);
}

const FIGURES_OF = {
  '/book': ({ urs, receivedCents, upcomingCents, overdueCents }) => ({
    urs,
    receivedCents,
    owedCents: upcomingCents + overdueCents,
  }),
  '/roll-forward': ({ receivedCents, closingCents }) => ({ receivedCents, owedCents: closingCents }),
};

/** Call it before the histories begin. What earlier rounds left in the book is at rest, and was judged then. */
export async function watchTotals(world, histories) {
  const contracts = histories
    .filter(({ resource }) => resource?.collection === 'contracts')
    .map((history) => ({ contract: history.resource.id, ...ceilingOf(history) }));
  const earlier = FIGURES_OF['/book']((await world.api.get('/book')).totals);
  const whole = sumOf([earlier, ...contracts]);

  async function hold({ contract, ...ceiling }) {
    for (const [route, figuresOf] of Object.entries(FIGURES_OF)) {
      const url = withQuery(route, { contract });
      const answer = await world.request('GET', url);
      if (answer.status >= 500) continue;
      watch.readings++;
      for (const [name, shown] of Object.entries(figuresOf(answer.json().totals))) {
        if (!(shown <= ceiling[name])) watch.complaints.push(`${url} gave ${shown} ${name}, above ${ceiling[name]}`);
      }
    }
  }

  const watch = {
    readings: 0,
    complaints: [],
    async read(random) {
      await hold(whole);
      if (contracts.length > 0) await hold(random.pick(contracts));
    },
  };
  return watch;
}
