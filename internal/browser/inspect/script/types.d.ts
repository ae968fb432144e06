// The types of the script. Those that cross the wire match wire.go, outline.go and action.go.

type Page = import('playwright-core').Page;
type Locator = import('playwright-core').Locator;
type PageRequest = import('playwright-core').Request;
type ContextOptions = import('playwright-core').BrowserContextOptions;
type Role = Parameters<Page['getByRole']>[0];
type Handle<T> = import('playwright-core').JSHandle<T>;

interface Step { by: string; role?: Role; value?: string; exact?: boolean; index?: number }
interface Action { verb: string; target?: Step[]; value: string; acceptDialogs?: boolean }
interface Search { ref: number; candidates?: Step[][] }

interface Setup {
  baseURL: string;
  storageState?: ContextOptions['storageState'];
  actionMs: number;
  loadMs: number;
  settleMs: number;
  maxNodes: number;
}

type Order =
  | { op: 'reset'; setup: Setup }
  | { op: 'goto'; url: string }
  | { op: 'act'; action: Action }
  | { op: 'outline'; lastRef: number }
  | { op: 'match'; target: Step[] }
  | { op: 'locate'; searches: Search[] };

interface Reply {
  lost?: string;
  unfit?: string;
  refusal?: string;
  effect?: Events & { url: string; status: number; busy: string };
  outline?: { url: string; title: string; status: number; nodes: OutlineNode[]; leftOut: string[] };
  lastRef?: number;
  refs?: number[];
  chosen?: number[];
}

interface Events {
  navigated: boolean;
  dialogs: { type: string; message: string }[];
  blocked: string[];
  failures: string[];
}

/** What a session keeps between calls. */
interface State {
  page: Page;
  setup: Setup;
  origin: string;
  status: number;
  crashed: boolean;
  /** True once the present action has ended on the browser's error page. */
  showsError?: boolean;
  acceptDialogs: boolean;
  events: Events;
  pending: Set<PageRequest>;
  registry?: Handle<Registry>;
}

/** The server's own page, which carries the state from call to call. */
type Tab = Page & { qagen?: State; qagenStorage?: ContextOptions['storageState'] };

/** What is kept in a document, out of its scripts' reach. */
interface Registry {
  refs: WeakMap<Element, number>;
  byRole: Map<string, Element[]>;
}

interface Box { x: number; y: number; width: number; height: number }

/** A node of Playwright's ARIA snapshot. */
interface Aria {
  role: string;
  name?: string;
  level?: number;
  checked?: boolean | 'mixed';
  pressed?: boolean | 'mixed';
  disabled?: boolean;
  expanded?: boolean;
  selected?: boolean;
  box?: Box;
  children?: (Aria | string)[];
}

interface Field {
  type: string;
  name?: string;
  placeholder?: string;
  value?: string;
  options?: { label: string; value: string; selected: boolean; disabled: boolean }[];
  multiple?: boolean;
  required?: boolean;
  readOnly?: boolean;
  min?: string;
  max?: string;
  step?: string;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  accept?: string;
  violations?: string[];
  validationMessage?: string;
  markedInvalid?: boolean;
}

interface OutlineNode {
  ref: number;
  tag: string;
  role?: string;
  name?: string;
  text?: string;
  ownText?: boolean;
  label?: string;
  description?: string;
  describedBy?: number[];
  testId?: string;
  testAttribute?: string;
  id?: string;
  classes?: string[];
  title?: string;
  href?: string;
  level?: number;
  form?: number;
  submits?: boolean;
  noValidate?: boolean;
  clickable?: boolean;
  checked?: boolean;
  disabled?: boolean;
  expanded?: boolean;
  pressed?: boolean;
  selected?: boolean;
  field?: Field;
  children?: OutlineNode[];
}

/** What a document has started and not yet finished. */
interface Activity { timers: Set<number>; lastChange: number }

interface Window { __qagenActivity?: Activity }
