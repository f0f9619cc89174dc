import { contractUpdated, LIFE } from '../../domain/senders/samples.ts';
import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { useRole } from '../account/account.tsx';
import { getFromConsole, isProxied, session } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import { Empty, Loaded } from './states.tsx';

/** The example is an import and not a delivery, because this page does not have the sender's token. */
function LocalStart() {
  const dataLiquidacao = addDays(dayInSaoPaulo(Date.now()), 30);
  const body = contractUpdated('first', LIFE[1], [{ guid: 'a', dataLiquidacao, valorGarantido: 1200.03 }]);
  return (
    <>
      <p>{words.welcome.local}</p>
      <pre>{`curl ${location.origin}/imports/veflow \\\n  -d '${JSON.stringify(body)}'`}</pre>
      <p>{words.welcome.localSenders}</p>
    </>
  );
}

/** A made-up contract would stay in a deployed book, so none is offered here. */
function DeployedStart() {
  const command = useData(['command'], async () => (await getFromConsole('/console/command')).text());
  return (
    <>
      <p>{words.welcome.deployed}</p>
      <Loaded data={command}>{(start) => <pre>{start} token show</pre>}</Loaded>
    </>
  );
}

export function OpeningOffer() {
  if (useRole() !== 'operator') return null;
  return (
    <Empty title={words.opening.offer}>
      <a class="button primary" href={href('opening')}>
        {words.opening.start}
      </a>
    </Empty>
  );
}

export function Welcome() {
  const start = isProxied ? <DeployedStart /> : <LocalStart />;
  return (
    <>
      <OpeningOffer />
      <Empty title={words.welcome.title}>{session ? words.welcome.signedIn : start}</Empty>
    </>
  );
}
