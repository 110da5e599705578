// These types describe the parts of the public protocol that the pages use.

type Status = "triage" | "backlog" | "todo" | "scheduled" | "ready" | "running" | "review" | "blocked" | "done";
type Priority = "low" | "normal" | "high" | "urgent";
type Markup = import("lit").TemplateResult | typeof import("lit").nothing;

interface Run {
  id: string;
  status: string;
  outcome?: string;
  startedAt: number;
  endedAt?: number;
  mode?: string;
  engine?: string;
  model?: string;
  sessionKey?: string;
  error?: string;
}
interface Entry {
  id: string;
  createdAt: number;
}
interface Attachment extends Entry {
  fileName: string;
  byteSize: number;
  note?: string;
}
interface Finding {
  kind: string;
  severity: string;
  title: string;
  detail: string;
  actions: { kind: string; label: string }[];
}
interface Actor {
  type: string;
  id: string;
  key?: string;
}

interface Usage {
  inputTokens: number;
  outputTokens: number;
  costUsd?: number;
  unpricedTokens?: number;
  estimatedUsd?: number;
}
interface UsageReport {
  rows: (Usage & { key?: string })[];
  total: Usage;
}
interface Question {
  text: string;
  options?: string[];
  askedAt: number;
  askedBy: string;
  answer?: { text: string; answeredAt: number; answeredBy: string };
}
interface TranscriptEntry {
  callId?: number;
  kind: string;
  title?: string;
  text: string;
}
interface InboxItem {
  action: string;
  otherCardId?: string;
  url?: string;
  kind: string;
  title: string;
  detail?: string;
  since?: number;
  cardId?: string;
  boardId?: string;
  question?: Question;
  agentId?: string;
  sessionKey?: string;
  repository?: string;
  waiting?: string[];
  scheduleId?: string;
}
interface CheckResult {
  name: string;
  command: string[];
  commit: string;
  exitCode: number;
  durationMs: number;
  output: string;
  place?: string;
  flaky?: boolean;
  tests?: { passed: number; failed: number; skipped: number; failing: string[]; flaky: string[] };
}
interface Acceptance {
  files: { path: string; sha256: string }[];
  hidden: boolean;
  passedWithoutChange?: boolean;
}
interface CardPullRequest {
  number: number;
  url: string;
  head: string;
  state: "open" | "closed" | "merged";
  ci: { name: string; state: "failed" | "pending" | "passed"; url?: string; flaky?: boolean }[];
  waitsFor?: string;
  mergedBy?: string;
}
interface CardChange {
  state: string;
  round: number;
  author: string;
  repository?: string;
  commit?: string;
  landedCommit?: string;
  checks: CheckResult[];
  approvals: { by: string; standing: string; at: number; comment?: string }[];
  message?: string;
  needsPerson?: string;
  flags?: { kind: string; subject: string }[];
  leftOut?: string[];
  worktree?: string;
  keptWorktree?: string;
  obstacle?: string;
  waitsFor?: "repository" | "red_branch" | "turn";
  tests?: { passed: number; added: number; removed: number; flaky: number };
  pullRequest?: CardPullRequest;
  override?: { by: string; reason: string };
  returns?: ChangeReturn[];
  revertedBy?: string;
}
interface LineComment {
  path: string;
  line: number;
  side?: string;
  body: string;
}
interface ChangeReturn {
  round: number;
  cause: string;
  by?: string;
  at: number;
  reason: string;
  lines?: LineComment[];
}
interface Statement {
  subject: { name: string; digest: { gitCommit: string } }[];
  predicate: {
    author: { agentId: string; model?: string };
    checks: { name: string; exitCode: number }[];
    approvals: { by: string }[];
    override?: { by: string };
    pullRequest?: { number: number; mergedBy?: string };
    tree?: string;
    checkedTree?: string;
    landedAt: number;
  };
}
interface ScoreRow {
  key?: string;
  landed: number;
  firstTry: number;
  abandoned: number;
  reverted: number;
  costPerLandedUsd?: number;
  medianMs?: number;
  smallSample: boolean;
}
interface RepositoryInfo {
  name: string;
  branch: string;
  checks?: string[];
}
interface ChangedFile {
  kind: string;
  bytes?: number;
  formerBytes?: number;
  modeChange?: string;
  lineEnds?: string;
  path: string;
  formerPath?: string;
  additions: number;
  deletions: number;
  binary: boolean;
  tooLarge: boolean;
  start: number;
  end: number;
}
interface Diff {
  commit: string;
  diff: string;
  files: ChangedFile[];
  truncated: boolean;
}
interface Card {
  plan?: boolean;
  partOf?: string;
  parts?: CardRow["parts"];
  partsUsage?: Card["usage"];
  id: string;
  title: string;
  status: Status;
  priority: Priority;
  labels: string[];
  position: number;
  createdAt: number;
  updatedAt: number;
  notes?: string;
  agentId?: string;
  sessionKey?: string;
  runId?: string;
  taskId?: string;
  sourceUrl?: string;
  execution?: Run;
  change?: CardChange;
  acceptance?: Acceptance;
  hosts?: { reached: string[]; refused: string[]; truncated?: boolean };
  question?: Question;
  answeredQuestions?: Question[];
  usage?: Usage;
  retryAt?: number;
  metadata?: {
    archivedAt?: number;
    failureCount?: number;
    stale?: { reason: string };
    claim?: { ownerId: string; claimedAt: number; lastHeartbeatAt: number; expiresAt: number };
    automation?: {
      boardId?: string;
      scheduledAt?: number;
      summary?: string;
      maxRetries?: number;
      maxRuntimeSeconds?: number;
      workspace?: { kind: string; path?: string; sourcePath?: string };
    };
    attempts?: Run[];
    comments?: (Entry & { body: string; author?: Actor })[];
    links?: (Entry & { type: string; targetCardId?: string; title?: string; url?: string })[];
    proof?: (Entry & { status: string; label?: string; command?: string; url?: string; note?: string })[];
    artifacts?: (Entry & { label?: string; url?: string; path?: string })[];
    attachments?: Attachment[];
    workerLogs?: (Entry & { level: string; message: string })[];
  };
}

interface Rule {
  health?: string[];
  run?: string[];
  pullRequest?: string[];
  archived?: boolean;
}
interface SessionsColumn {
  id: string;
  label: string;
  description: string;
  color?: string;
  match?: Rule | Rule[];
  fallback?: boolean;
}
interface SessionsScope {
  agentIds?: string[];
  includeArchived?: boolean;
  includeAutomation?: boolean;
  includeHome?: boolean;
  maxAgeHours?: number;
}
interface SessionsSpec {
  columns: SessionsColumn[];
  scope?: SessionsScope;
  agentSessionKey?: string;
}

interface Board {
  archived?: number;
  id: string;
  name?: string;
  description?: string;
  icon?: string;
  color?: string;
  kind?: "sessions";
  sessions?: SessionsSpec;
  automationJobId?: string;
  archivedAt?: number;
  total?: number;
  active?: number;
  settingsUpdatedAt?: number;
  policy?: {
    repository?: string;
    review?: string;
    reviewer?: string;
    proof?: string;
    maxRounds?: number;
    approvals?: number;
    escalate?: string[];
    retry?: { attempts: number; backoffSeconds: number };
    budget?: { cardUsd?: number; dayUsd?: number; dayRuns?: number };
  };
  orchestration?: { autoPromote?: boolean; autoDispatch?: boolean; maxRunning?: number; maxRunningPerOwner?: number };
}

interface PullRequest {
  number: number;
  state: string;
  url?: string;
  title?: string;
}
interface Session {
  key: string;
  agentId: string;
  run: string;
  lastActivityAt: number;
  archived: boolean;
  kind?: string;
  label?: string;
  derivedTitle?: string;
  lastMessagePreview?: string;
  observerDigest?: { health: string; headline?: string };
  pullRequests?: PullRequest[];
  pullRequestsUnavailable?: boolean;
}
interface PlacedSession extends Session {
  columnId: string;
  source: string;
  reason: string;
}

interface Change {
  field: string;
  from?: unknown;
  to?: unknown;
}
interface LogEvent {
  position: number;
  at: number;
  type: string;
  stream: { type: string; id: string };
  actor: Actor;
  data: Record<string, unknown>;
  changes?: Change[];
  title?: string;
  redaction?: { at: number; actor: Actor; reason: string };
}
interface FlowDay {
  day: string;
  byStatus: Partial<Record<Status, number>>;
  finished: number;
  cycleTimeMs?: { p50: number; p85: number; p95: number };
}
interface CardList {
  cards: Card[];
  boards: Board[];
  revision?: object;
  position?: number;
  total?: number;
  nextCursor?: string;
}
interface CardDelta {
  changed: Card[];
  removed: string[];
  revision: object;
}
interface SessionsBoard {
  board: Board;
  columns: SessionsColumn[];
  sessions: PlacedSession[];
  revision: object;
  warning?: string;
  people?: { identity: { id: string }; label?: string; sessionCount: number }[];
}
interface Named {
  cardId: string;
  title: string;
}
interface Pass {
  started: Named[];
  startFailures: (Named & { error: string })[];
  skipped: (Named & { message: string })[];
  promoted: Card[];
  reclaimed: Card[];
  blocked: Card[];
}
interface CardRow {
  id: string;
  title: string;
  status: Status;
  parts?: { total: number; done: number };
}

interface Schedule {
  id: string;
  cron: string;
  timeZone: string;
  card: { title: string; boardId?: string; notes?: string; agentId?: string };
  paused?: boolean;
  next: number[];
  lastCardId?: string;
  skipped?: string;
}

interface FleetRunner {
  name: string;
  instance: string;
  host: string;
  state: string;
  slots: number;
  agents: { id: string }[];
  runs: { runId: string; cardId: string; agentId: string }[];
  lastContactAt: number;
  boards?: string[];
}

interface FleetAgent {
  agentId: string;
  runtime: string;
  engine?: string;
  skills?: string[];
  isolated: boolean;
  state: string;
  runs: { cardId: string; title: string; lastContactAt: number }[];
}

interface AccessKey {
  name: string;
  agentId?: string;
  scopes: string[];
  runnerAgents?: string[];
  boards?: string[];
  createdAt: number;
}

interface ServerStatus {
  ownerName?: string;
  link: { state: string; url?: string; message?: string; agents: string[] };
  runtimes: { command: string[]; gateway: string[] };
}

interface Sandbox {
  sandboxUrl?: string;
  sandboxPort?: number;
  sandboxOrigin?: string;
}
interface Tab {
  tabId: string;
  title: string;
  position: number;
  chatDock: string;
}
interface Widget extends Sandbox {
  name: string;
  tabId: string;
  title?: string;
  contentKind: string;
  sizeW: number;
  sizeH: number;
  grantState: string;
  revision: number;
  instanceId: string;
  presentation?: string;
  heightMode?: string;
  pluginKind?: string;
  props?: Record<string, unknown>;
  descriptor?: { toolName: string };
  declaredSummary?: string[];
  frameUrl?: string;
  viewTicket?: string;
}
interface Dashboard {
  sessionKey: string;
  tabs: Tab[];
  widgets: Widget[];
  defaultPresentation: string;
}
interface DashboardSummary {
  sessionKey: string;
  label?: string;
  pending: number;
}
interface Canvas extends Sandbox {
  id: string;
  title: string;
  at: number;
  url: string;
}
interface AppLease extends Sandbox {
  viewId: string;
  html: string;
  csp: object;
  tools: { name: string; annotations?: { readOnlyHint?: boolean } }[];
}
interface Conversation {
  source: string;
  transcript: { role: string; text: string; at: number }[];
  inbox: { kind: string; text: string; widget?: string; at: number; taken: boolean }[];
  widgets: Canvas[];
}

/** Maps each method to its answer. One that is not listed answers with a card, or with nothing that the pages read. */
interface Answers {
  connect: { auth: { scopes: string[]; boards?: string[]; actorId: string }; policy: { tickIntervalMs: number } };
  "workboard.status": ServerStatus;
  "workboard.boards.list": { boards: Board[] };
  "workboard.cards.list": CardList | CardDelta;
  "workboard.cards.match": { ids: Partial<Record<Status, string[]>>; counts: Partial<Record<Status, number>> };
  "workboard.cards.findings": { findings: Record<string, Finding[]> };
  "workboard.cards.explain": { holds: { reason: string; message: string; cardId?: string }[] };
  "workboard.cards.runs": { attempts: Run[] };
  "workboard.cards.logs": {
    runs: { runId: string; output?: string; transcript?: TranscriptEntry[]; truncated: boolean }[];
  };
  "workboard.cards.comments": {
    comments: (Entry & { body: string; author?: Actor })[];
    hasMore: boolean;
    nextBefore?: string;
  };
  "workboard.cards.history": { events: LogEvent[]; hasMore: boolean };
  "workboard.cards.search": { cards: CardRow[]; nextCursor?: string };
  "workboard.plans.get": { version: string; awaitsApproval: boolean };
  "workboard.schedules.list": { schedules: Schedule[]; hasMore: boolean };
  "workboard.cards.attachments.list": { attachments: Attachment[] };
  "workboard.cards.attachments.get": { contentBase64: string };
  "workboard.cards.dispatch": Pass;
  "workboard.cards.flow": { days: FlowDay[] };
  "workboard.cards.exportAs": { text: string };
  "workboard.events.read": { events: LogEvent[]; hasMore: boolean; position: number };
  "workboard.events.head": { position: number };
  "workboard.usage.read": UsageReport;
  "workboard.inbox.read": { items: InboxItem[]; total: number; hasMore: boolean };
  "workboard.agents.resting": { agents: { agentId: string; state: string; reason: string; until: number }[] };
  "workboard.runners.list": { runners: FleetRunner[] };
  "workboard.agents.list": { agents: FleetAgent[]; hasMore: boolean };
  "workboard.keys.list": { keys: AccessKey[] };
  "workboard.keys.create": { token: string };
  "workboard.cards.diff": Diff;
  "workboard.receipts.get": { receipt: { payload: string } };
  "workboard.repositories.list": { repositories: RepositoryInfo[] };
  "workboard.scorecard.read": {
    rows: ScoreRow[];
    flakyTests: { check: string; test?: string; times: number }[];
    hasMore: boolean;
  };
  "workboard.events.actors": { actors: string[] };
  "workboard.cards.statuses": { statuses: Record<string, Status> };
  "workboard.sessionsBoard.read": SessionsBoard | { unchanged: true };
  "board.get": Dashboard;
  "board.list": { dashboards: DashboardSummary[] };
  "board.prompt.authorize": { confirmationRequired: boolean };
  "board.widget.appView": AppLease;
  "chat.history": Conversation;
  "sessions.describe": { session?: Session };
  "sessions.list": { sessions: Session[] };
}
type Answer<M> = M extends keyof Answers ? Answers[M] : { card: Card };

/** Holds the parts of the page's address: the board, the view, the filters and the open card. */
interface Route {
  whole?: string;
  boardId?: string;
  view?: string;
  card?: string;
  at?: string;
  q?: string;
  agent?: string;
  priority?: string;
  label?: string;
  attention?: string;
  archived?: string;
  actor?: string;
  type?: string;
  days?: string;
  heartbeats?: string;
  session?: string;
  tab?: string;
}
