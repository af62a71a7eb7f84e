// Internal ids of screens, tabs and filters. They are never shown.

export type ScreenId = 'overview' | 'pool' | 'library' | 'constraints' | 'context' | 'flywheel' | 'log';

export type TabId =
  | `overview/${'needs' | 'loaded' | 'walk' | 'summary'}`
  | `pool/${'pending' | 'staged' | 'rejected' | 'suggestions' | 'proposals'}`
  | `library/${'live' | 'rejected' | 'outline'}`
  | `constraints/${'draft' | 'active' | 'retired' | 'findings' | 'suggested'}`
  | `context/${'given' | 'left-out' | 'classes' | 'supply' | 'text' | 'loaded' | 'sent'}`
  | `flywheel/${'figures' | 'items' | 'work' | 'cycles'}`
  | `log/${'decisions' | 'problems' | 'agents'}`;

export type RowState =
  | 'needs-person'
  | 'new'
  | 'goes-live'
  | 'offered'
  | 'approved'
  | 'objected'
  | 'kept'
  | 'changed'
  | 'pinned'
  | 'unsent'
  | 'overdue'
  | 'invalid'
  | 'fixable'
  | 'undone'
  | 'standing';

type Facet =
  'alert' | 'tier' | 'note' | 'type' | 'store' | 'file' | 'class' | 'kind' | 'action' | 'to' | 'by';

export type FilterId = `is:${RowState}` | `${Facet}:${string}`;
