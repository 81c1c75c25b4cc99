//! Solving cases side by side, with the answers in input order.
//!
//! A worker reads the next case itself, and before it starts queues a channel for the answer. The
//! queue is bounded, so memory does not grow with the number of cases.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use flipull_engine::Puzzle;
use flipull_search::{Cancel, Objective, Options, Outcome, Solver, Stats, StopReason};

/// How far the workers may run ahead of a slow case.
const MOST_PENDING: usize = 1024;
/// With less memory than this for each, more workers would only stop more searches.
const LEAST_SHARE: u64 = 8 << 20;
/// What a solver takes beside its positions. With many workers it adds up, so a share includes it.
const SOLVER_BYTES: u64 = 3 << 20;

pub struct Case {
    pub number: usize,
    pub puzzle: Puzzle,
    pub objective: Objective,
}

pub struct Solved {
    pub case: Case,
    pub outcome: Outcome,
    pub stats: Stats,
    pub time: Duration,
}

/// An entry of the queue.
pub enum Pending {
    /// A case that is being solved, and its bound so far.
    Answer(Receiver<Solved>, Arc<AtomicUsize>),
    /// The end of the input, or its fault.
    End(Result<()>),
}

pub struct Limits {
    pub threads: usize,
    pub time: Option<Duration>,
    pub memory: u64,
    pub cancel: Cancel,
}

type Cases = Box<dyn Iterator<Item = Result<Case>> + Send>;

struct Pool {
    limits: Limits,
    /// `None` once the input has ended.
    source: Mutex<Option<(Cases, SyncSender<Pending>)>>,
    /// A search holds this for reading while others may run, and for writing to run alone.
    exclusive: RwLock<()>,
    idle_solvers: Mutex<Vec<Solver>>,
}

/// The queue ends without a [`Pending::End`] if the run is cancelled. The workers are never
/// joined, since one may be waiting for input that does not come.
pub fn start(cases: Cases, mut limits: Limits) -> Queue {
    let affordable = usize::try_from(limits.memory / LEAST_SHARE).unwrap_or(usize::MAX);
    limits.threads = limits.threads.min(affordable).max(1);
    let (sender, queue) = mpsc::sync_channel(MOST_PENDING);
    let source = Mutex::new(Some((cases, sender)));
    let pool = Arc::new(Pool {
        limits,
        source,
        exclusive: RwLock::default(),
        idle_solvers: Mutex::default(),
    });
    let has_worker = Arc::clone(&pool).start_worker(1).is_ok();
    Queue { queue, own_work: (!has_worker).then_some(pool) }
}

pub struct Queue {
    queue: Receiver<Pending>,
    /// If the system had no thread to give, the one that waits does the work.
    own_work: Option<Arc<Pool>>,
}

impl Queue {
    pub fn next(&self, wait: Duration) -> Result<Pending, RecvTimeoutError> {
        if let Some(pool) = &self.own_work
            && let Some((case, answer, bound)) = pool.take_case()
        {
            let _ = answer.send(pool.solve(case, bound));
        }
        self.queue.recv_timeout(wait)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    /// Each worker starts the next when it gets its first case, so a short file starts few threads.
    fn start_worker(self: Arc<Self>, worker: usize) -> std::io::Result<()> {
        let work = move || {
            let mut starts_another = worker < self.limits.threads;
            while let Some((case, answer, bound)) = self.take_case() {
                if std::mem::take(&mut starts_another) {
                    // If the system has no thread to give, fewer workers do the same work.
                    let _ = Arc::clone(&self).start_worker(worker + 1);
                }
                // No one is listening only when the program is ending.
                let _ = answer.send(self.solve(case, bound));
            }
        };
        thread::Builder::new().spawn(work).map(drop)
    }

    fn take_case(&self) -> Option<(Case, SyncSender<Solved>, Arc<AtomicUsize>)> {
        let mut source = lock(&self.source);
        let (mut cases, queue) = source.take().filter(|_| !self.limits.cancel.is_cancelled())?;
        let case = match cases.next() {
            Some(Ok(case)) => case,
            end => return queue.send(Pending::End(end.transpose().map(drop))).ok().and(None),
        };
        let ((answer, receiver), bound) = (mpsc::sync_channel(1), Arc::default());
        queue.send(Pending::Answer(receiver, Arc::clone(&bound))).ok()?;
        *source = Some((cases, queue));
        Some((case, answer, bound))
    }

    fn solve(&self, case: Case, bound: Arc<AtomicUsize>) -> Solved {
        let Limits { threads, memory, .. } = self.limits;
        let options = Options::default()
            .with_objective(case.objective)
            .with_cancel(self.limits.cancel.clone())
            .with_progress(move |stats| bound.store(stats.lower_bound, Ordering::Relaxed));
        let mut time = Duration::ZERO;
        let mut attempt = |solver: &mut Solver, memory| {
            let time_left =
                self.limits.time.map_or(Duration::MAX, |limit| limit.saturating_sub(time));
            let start = Instant::now();
            let options = options.clone().with_memory_limit(memory).with_time_limit(time_left);
            let outcome = solver.solve(&case.puzzle, &options);
            time += start.elapsed();
            (outcome, solver.stats())
        };

        let share = if threads == 1 { memory } else { memory / threads as u64 - SOLVER_BYTES };
        let beside_others = self.exclusive.read();
        let mut solver = lock(&self.idle_solvers).pop().unwrap_or_default();
        let (mut outcome, mut stats) = attempt(&mut solver, share);
        lock(&self.idle_solvers).push(solver);
        drop(beside_others);

        if let Outcome::Stopped { reason, lower_bound: proven, .. } = outcome
            && matches!(reason, StopReason::Memory | StopReason::SystemMemory)
            && threads > 1
        {
            let _alone = self.exclusive.write();
            lock(&self.idle_solvers).clear();
            (outcome, stats) = attempt(&mut Solver::default(), memory);
            if let Outcome::Stopped { lower_bound, .. } = &mut outcome {
                *lower_bound = proven.max(*lower_bound);
            }
        }
        Solved { case, outcome, stats, time }
    }
}
