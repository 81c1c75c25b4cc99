//! Solving cases side by side, with the answers in input order.
//!
//! A worker reads the next case itself, and before it starts queues a channel for the answer. The queue
//! is bounded, so memory does not grow with the number of cases. While a worker has no case, a long search
//! may start a thread in its place.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use flipull_search::{Budget, Cancel, Finding, Options, Solver, SpareThreads, Stats, StopReason};

use crate::background;

/// How many cases the workers may run ahead of a slow case.
const MOST_PENDING: usize = 1 << 12;

/// Something to solve.
pub trait Case: Send + 'static {
    type Finding: Finding + Send;

    /// Makes one try.
    fn solve(&self, solver: &mut Solver, options: &Options) -> (Self::Finding, Stats);

    /// What to say of a search that `reason` stopped.
    fn stop_note(&self, finding: &Self::Finding, reason: StopReason) -> String;

    /// Its name in a message, escaped.
    fn label(&self) -> String;

    /// What its cost counts.
    fn unit(&self) -> &'static str;
}

pub struct Solved<C: Case> {
    pub case: C,
    pub finding: C::Finding,
    pub stats: Stats,
    pub time: Duration,
}

/// An entry of the queue.
pub enum Pending<C: Case> {
    /// A case that is being solved.
    Answer(Receiver<Solved<C>>, Arc<Bound>),
    /// The end of the input, or its fault.
    End(Result<()>),
}

/// What is proven so far of the case that a worker is on.
pub struct Bound {
    pub least: AtomicUsize,
    pub unit: &'static str,
}

pub struct Limits {
    pub threads: usize,
    pub time: Option<Duration>,
    pub memory: u64,
    pub cancel: Cancel,
}

pub type Cases<C> = Box<dyn Iterator<Item = Result<C>> + Send>;

struct Source<C: Case> {
    cases: Cases<C>,
    queue: SyncSender<Pending<C>>,
}

struct Pool<C: Case> {
    limits: Limits,
    /// `None` once the input has ended.
    source: Mutex<Option<Source<C>>>,
    /// A search holds this for reading while others may run, and for writing to run alone.
    exclusive: RwLock<()>,
    idle_solvers: Mutex<Vec<Solver>>,
    /// One for each worker that has no case.
    spare_threads: SpareThreads,
}

/// A case that a worker has taken.
struct Task<C: Case> {
    case: C,
    answer: SyncSender<Solved<C>>,
    bound: Arc<Bound>,
}

/// The answers, in input order. It ends without a [`Pending::End`] if the run is cancelled.
pub struct Queue<C: Case> {
    pending: Receiver<Pending<C>>,
    /// If the system had no thread to give, the one that waits does the work.
    own_work: Option<Arc<Pool<C>>>,
}

impl<C: Case> Queue<C> {
    /// The workers are never joined, since one may be waiting for input that does not come.
    pub fn start(cases: Cases<C>, mut limits: Limits) -> Self {
        limits.threads = limits.threads.min(Budget::most_solvers(limits.memory));
        let (queue, pending) = mpsc::sync_channel(MOST_PENDING);
        let source = Mutex::new(Some(Source { cases, queue }));
        let pool = Arc::new(Pool {
            spare_threads: SpareThreads::new(limits.threads),
            limits,
            source,
            exclusive: RwLock::default(),
            idle_solvers: Mutex::default(),
        });
        let has_worker = Arc::clone(&pool).start_worker(1);
        Self { pending, own_work: (!has_worker).then_some(pool) }
    }

    pub fn next(&self, wait: Duration) -> Result<Pending<C>, RecvTimeoutError> {
        if let Some(pool) = &self.own_work
            && let Some(task) = pool.take_task()
        {
            pool.answer(task);
        }
        self.pending.recv_timeout(wait)
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<C: Case> Pool<C> {
    /// Starts the `worker` with this number, and tells whether the system had a thread for it. Each starts the
    /// next when it gets its first case, so a short file starts few threads.
    fn start_worker(self: Arc<Self>, worker: usize) -> bool {
        let work = move || {
            let mut starts_another = worker < self.limits.threads;
            while let Some(task) = self.take_task() {
                if std::mem::take(&mut starts_another) {
                    Arc::clone(&self).start_worker(worker + 1);
                }
                self.answer(task);
            }
        };
        background::spawn(work)
    }

    /// Reads the next case, and queues the channel for its answer. The source is put back only if more may follow.
    fn take_task(&self) -> Option<Task<C>> {
        let mut guard = lock(&self.source);
        let mut source = guard.take()?;
        if self.limits.cancel.is_cancelled() {
            return None;
        }
        let case = match source.cases.next() {
            Some(Ok(case)) => case,
            end => {
                let _ = source.queue.send(Pending::End(end.transpose().map(drop)));
                return None;
            }
        };
        let (answer, receiver) = mpsc::sync_channel(1);
        let bound = Arc::new(Bound { least: AtomicUsize::new(0), unit: case.unit() });
        source.queue.send(Pending::Answer(receiver, Arc::clone(&bound))).ok()?;
        *guard = Some(source);
        Some(Task { case, answer, bound })
    }

    fn answer(&self, Task { case, answer, bound }: Task<C>) {
        let options = self.options(bound);
        let budget = Budget::new(&options, self.limits.threads);
        let (mut stats, mut time) = (Stats::default(), Duration::ZERO);
        let mut search = |solver: &mut Solver, options: &Options| {
            let start = Instant::now();
            let (finding, work) = case.solve(solver, options);
            stats = work;
            time += start.elapsed();
            finding
        };

        let beside_others = (self.exclusive.read(), self.spare_threads.reserve());
        let mut solver = lock(&self.idle_solvers).pop().unwrap_or_default();
        let first = budget.first_try(|options| search(&mut solver, options));
        lock(&self.idle_solvers).push(solver);
        drop(beside_others);

        let finding = if budget.is_final(&first) {
            first.finding
        } else {
            let _alone = (self.exclusive.write(), self.spare_threads.reserve());
            lock(&self.idle_solvers).clear();
            budget.try_again(first, |options| search(&mut Solver::default(), options))
        };
        // No one is listening only when the program is ending.
        let _ = answer.send(Solved { case, finding, stats, time });
    }

    /// The options for a case whose progress goes to `bound`.
    fn options(&self, bound: Arc<Bound>) -> Options {
        let mut options = Options::default()
            .with_memory_limit(self.limits.memory)
            .with_cancel(self.limits.cancel.clone())
            .with_progress(move |stats| bound.least.store(stats.lower_bound, Ordering::Relaxed));
        if let Some(limit) = self.limits.time {
            options = options.with_time_limit(limit);
        }
        if self.limits.threads > 1 {
            options = options.with_spare_threads(self.spare_threads.clone());
        }
        options
    }
}
