import { both } from '../values/language.ts';

/** What an import does that its changes do not show. */
export const caveats = {
  isStepBack: both(
    'This is a step back: it has a lower status than the one that is held, which stays unless you also accept it.',
    'Isto é um retrocesso: traz um status anterior ao que consta, que só muda se o retrocesso também for aceito.',
  ),
  isAnnounced: both(
    'Subscribers get this as a new event, even if they have had one for the same thing. They may count it twice.',
    'Os sistemas assinantes recebem isto como um novo evento, mesmo que já tenham recebido outro sobre o mesmo fato, e podem contá-lo em dobro.',
  ),
};
