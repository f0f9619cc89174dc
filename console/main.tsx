import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { Caller, loadMe, Outside } from './account/account.tsx';
import { handOverAsPopup } from './account/round-trip.ts';
import { isStayingOut, onSignOut } from './account/signed-out.ts';
import { connect } from './data/api.ts';
import { queries, useData } from './data/use-data.ts';
import { format, words } from './language/index.ts';
import './styles/index.css';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { statusOf } from './data/errors.ts';
import { TroubleWarning } from './data/trouble.tsx';
import { Header } from './navigation/header.tsx';
import { usePlace } from './navigation/location.ts';
import { ScrollKeeper } from './navigation/scroll.ts';
import type { Action } from './operations/action.ts';
import { Ask } from './operations/buttons.tsx';
import { Confirmation } from './operations/confirmation.tsx';
import { Result, type Sending } from './operations/result.tsx';
import { Empty } from './parts/states.tsx';
import { PageAt } from './routes.tsx';

const signedOut = <Outside title={words.signIn.signedOut} button={words.signIn.signIn} />;

async function start() {
  if (handOverAsPopup()) return <Outside title={words.signIn.closePopup} />;
  if (isStayingOut()) return signedOut;
  try {
    await connect();
  } catch (error) {
    console.error(error);
    return <Outside title={words.signIn.failed} error={error as Error} button={words.trouble.tryAgain} />;
  }
  if (isStayingOut()) return signedOut;
  return (
    <QueryClientProvider client={queries}>
      <Console />
    </QueryClientProvider>
  );
}

function Console() {
  const me = useData(['me'], loadMe);
  const place = usePlace();
  const main = useRef<HTMLElement>(null);
  const firstPlace = useRef(place);
  // These are kept apart from the page, because a refresh can take away the row whose button was pressed.
  const [asked, ask] = useState<Action>();
  const [sending, setSending] = useState<Sending>();

  useLayoutEffect(() => ask(undefined), [place]);
  useLayoutEffect(() => {
    document.title = `${main.current?.querySelector('h1')?.textContent ?? place.path} · veflow-webhooks`;
    // A new page takes the focus, as it would after a real navigation.
    if (place !== firstPlace.current) main.current?.focus({ preventScroll: true });
  }, [place.path]);

  return (
    <Caller.Provider value={me.value}>
      <Ask.Provider value={ask}>
        <Header path={place.path} />
        <main ref={main} tabIndex={-1}>
          {statusOf(me.error) === 403 ? (
            <Empty title={words.signIn.noAccess}>{words.signIn.askForAccess}</Empty>
          ) : (
            <PageAt key={place.path} {...place} />
          )}
        </main>
        <aside class="in-view">
          <div role="status">
            {sending && <Result key={sending.id} {...sending} onClose={() => setSending(undefined)} />}
          </div>
          <TroubleWarning />
        </aside>
        {asked && <Confirmation action={asked} onSent={setSending} onClose={() => ask(undefined)} />}
        <ScrollKeeper place={place} />
      </Ask.Provider>
    </Caller.Provider>
  );
}

document.documentElement.lang = format.locale;
// It stays in view for as long as the server or the sign-in provider takes to answer.
render(
  <main class="loading">
    <Empty title={words.signIn.opening}>{words.signIn.ifSlow}</Empty>
  </main>,
  document.body,
);
render(await start(), document.body);
onSignOut(() => render(signedOut, document.body));
