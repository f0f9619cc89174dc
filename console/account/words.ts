import type { Role } from '../../domain/api/route.ts';
import { both, type Phrases } from '../../domain/values/language.ts';

export const signIn = {
  signIn: both('Sign in', 'Entrar'),
  again: both('Sign in again', 'Entrar de novo'),
  signOut: both('Sign out', 'Sair'),
  opening: both('Opening the console…', 'Abrindo o console…'),
  ifSlow: both(
    'If this stays, the server or the sign-in provider is not answering. Reload the page to try again.',
    'Se isto persistir, o servidor ou o provedor de identidade não está respondendo. Recarregue a página para tentar de novo.',
  ),
  signedOut: both('You have signed out', 'Você saiu do console'),
  failed: both('The console could not be opened', 'Não foi possível abrir o console'),
  expired: both('Your sign-in has expired.', 'Sua sessão expirou.'),
  notRenewed: both(
    'The sign-in provider did not renew your sign-in.',
    'O provedor de identidade não renovou sua sessão.',
  ),
  denied: both('The sign-in was cancelled or refused.', 'O login foi cancelado ou recusado.'),
  stale: both(
    'This sign-in was already used, or was started in another tab.',
    'Este login já foi usado ou foi iniciado em outra aba.',
  ),
  providerFailed: both(
    'The sign-in provider failed, or is set up wrongly. If this goes on, tell whoever runs the console.',
    'O provedor de identidade falhou ou está mal configurado. Se continuar, avise o responsável pelo console.',
  ),
  popupBlocked: both(
    'The browser blocked the sign-in window. Allow pop-ups for this page.',
    'O navegador bloqueou a janela de login. Permita pop-ups nesta página.',
  ),
  closePopup: both('You can close this window', 'Você já pode fechar esta janela'),
  refused: both(
    'The stack does not accept this sign-in. Whoever deployed it should check its console settings.',
    'O sistema não aceita este acesso. Quem o implantou deve verificar a configuração do console.',
  ),
  noAccess: both('You have no access to this console', 'Você não tem acesso a este console'),
  askForAccess: both(
    'Ask whoever runs it to make you a viewer or an operator, and then sign in again.',
    'Peça ao responsável um perfil de consulta ou de operação e entre de novo.',
  ),
  roles: {
    viewer: both('Viewer', 'Consulta'),
    operator: both('Operator', 'Operação'),
  } satisfies Phrases<Role>,
};
