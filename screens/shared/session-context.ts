import { createContext, useContext, useSyncExternalStore } from 'react';
import type { Session } from '../../src/app/session.ts';
import type { State } from '../../src/app/state/state.ts';

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('A screen was drawn outside the app.');
  return session;
}

export function useAppState(): State {
  const { ui, subscribe } = useSession();
  return useSyncExternalStore(subscribe, ui.getState);
}
