//! The cores and the memory that the system really has for this process. Only Linux tells the memory.

mod heap;
#[cfg(target_os = "linux")]
mod linux;

use std::num::NonZeroUsize;
use std::sync::{LazyLock, OnceLock};
use std::thread;

use flipull_search::{Options, SpareThreads};

/// What the program and its tables keep resident beside the searches.
const RESIDENT_BYTES: u64 = 24 << 20;
/// With less address space than this for each, threads would take what the searches need.
const MAPPED_PER_THREAD: u64 = 24 << 20;
/// Enough for any of our threads, and a quarter of the usual size.
const SMALL_STACK_BYTES: usize = 512 << 10;

/// The bytes that were left when the program started. `None` is no limit.
#[derive(Clone, Copy, Debug, Default)]
struct Room {
    /// What the machine can give without swapping.
    machine: Option<u64>,
    /// What the container can give before it kills the process.
    container: Option<u64>,
    address_space: Option<u64>,
}

static ROOM: LazyLock<Room> = LazyLock::new(|| {
    cfg_select! {
        target_os = "linux" => linux::room(std::path::Path::new("/")),
        _ => Room::default(),
    }
});

/// The limit on address space, if there is one.
static ADDRESS_SPACE_LIMIT: LazyLock<Option<u64>> = LazyLock::new(heap::address_space_limit);

static CUT_LIMIT: OnceLock<u64> = OnceLock::new();

impl Room {
    /// Only the default heeds the machine, since one who asks for more may mean it to swap.
    fn memory_limit(self, asked: Option<u64>) -> u64 {
        // The rest is for what no search counts: stacks, page tables and half-used regions.
        let of_resident = |room: u64| room.saturating_sub(RESIDENT_BYTES) / 8 * 7;
        let of_mapped = |room: u64| room / 4 * 3;
        let bounds = [
            self.machine.filter(|_| asked.is_none()).map(of_resident),
            self.container.map(of_resident),
            self.address_space.map(of_mapped),
        ];
        bounds.into_iter().flatten().fold(asked.unwrap_or(Options::DEFAULT_MEMORY_LIMIT), u64::min)
    }
}

/// To be called before any thread starts.
pub fn prepare() {
    if ADDRESS_SPACE_LIMIT.is_some() {
        heap::share_between_threads();
    }
}

/// What searches may use: the limit that was `asked` for, or the default, as far as there is room.
pub fn memory_limit(asked: Option<u64>) -> u64 {
    let limit = ROOM.memory_limit(asked);
    if limit < asked.unwrap_or(Options::DEFAULT_MEMORY_LIMIT) {
        CUT_LIMIT.get_or_init(|| limit);
    }
    limit
}

/// The [`memory_limit`], if the system has cut it.
pub fn cut_memory_limit() -> Option<u64> {
    CUT_LIMIT.get().copied()
}

/// For a search of a command that has no flag for its memory.
pub fn search_options() -> Options {
    on_threads(threads(None), memory_limit(None))
}

/// For a search on the caller's thread, and on others up to so many `threads`.
pub fn on_threads(threads: NonZeroUsize, memory_limit: u64) -> Options {
    let options = Options::default().with_memory_limit(memory_limit);
    match threads.get() - 1 {
        0 => options,
        spare => options.with_spare_threads(SpareThreads::new(spare)),
    }
}

/// How many threads may search: as many as were `asked` for, or one for each core, as far as there is room.
pub fn threads(asked: Option<NonZeroUsize>) -> NonZeroUsize {
    let most = ROOM.address_space.map_or(usize::MAX, |room| (room / MAPPED_PER_THREAD) as usize);
    let wanted = asked.or_else(|| thread::available_parallelism().ok());
    wanted.min(NonZeroUsize::new(most)).unwrap_or(NonZeroUsize::MIN)
}

/// The size of a thread's stack, if the usual one is too costly.
pub fn stack_bytes() -> Option<usize> {
    ADDRESS_SPACE_LIMIT.map(|_| SMALL_STACK_BYTES)
}

#[test]
fn the_limit_is_the_least_that_any_room_allows() {
    let mebibytes = |machine: u64, container: u64, address_space: u64, asked: Option<u64>| {
        let [machine, container, address_space] =
            [machine, container, address_space].map(|room| (room > 0).then_some(room << 20));
        Room { machine, container, address_space }.memory_limit(asked.map(|asked| asked << 20))
            >> 20
    };
    assert_eq!(mebibytes(0, 0, 0, None), 4096);
    assert_eq!(mebibytes(64_000, 0, 0, None), 4096);
    assert_eq!(mebibytes(1048, 0, 0, None), 896);
    assert_eq!(mebibytes(1048, 0, 0, Some(8000)), 8000);
    assert_eq!(mebibytes(1048, 104, 0, Some(8000)), 70);
    assert_eq!(mebibytes(1048, 104, 40, None), 30);
    assert_eq!(mebibytes(1048, 104, 40, Some(5)), 5);
}
