import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { Outside, wasSignedOut } from './account/account.tsx';
import { Console } from './console.tsx';
import { connect } from './data/api.ts';
import { queries } from './data/use-data.ts';
import { format, words } from './language/index.ts';
import './styles/index.css';

async function start() {
  if (wasSignedOut()) return <Outside title={words.signIn.signedOut} button={words.signIn.signIn} />;
  try {
    await connect();
  } catch (error) {
    console.error(error);
    return <Outside title={words.signIn.failed} button={words.trouble.tryAgain} />;
  }
  return (
    <QueryClientProvider client={queries}>
      <Console />
    </QueryClientProvider>
  );
}

document.documentElement.lang = format.locale;
render(await start(), document.body);
