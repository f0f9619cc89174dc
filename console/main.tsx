import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { Outside } from './account/account.tsx';
import { handOverAsPopup } from './account/round-trip.ts';
import { isStayingOut, onSignOut } from './account/signed-out.ts';
import { Console } from './console.tsx';
import { connect } from './data/api.ts';
import { queries } from './data/use-data.ts';
import { format, words } from './language/index.ts';
import './styles/index.css';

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

document.documentElement.lang = format.locale;
render(await start(), document.body);
onSignOut(() => render(signedOut, document.body));
